import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import PostalMime, { type Email } from "postal-mime";
import { SMTPServer } from "smtp-server";

export const MAIL_PASSWORD = "mail/s3cret";

/**
 * An SMTP server on loopback that keeps what it is sent. Its certificate is self-signed. It refuses
 * any recipient named `nobody`, and a wrong password, which it repeats.
 */
export async function startSmtp(options = {}, onMail = (_mail: Email): void => {}) {
  const mails: (Email & { raw: string; recipients: string[]; secure: boolean })[] = [];
  const server = new SMTPServer({
    logger: false,
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 100,
    onAuth: ({ username, password }, _session, done) =>
      password === MAIL_PASSWORD
        ? done(null, { user: username })
        : done(new Error(`${password} is wrong`)),
    onRcptTo: ({ address }, _session, done) =>
      done(address.startsWith("nobody@") ? new Error("No such user") : undefined),
    onData: async (stream, { envelope, secure }, done) => {
      const raw = await buffer(stream);
      const recipients = envelope.rcptTo.map(({ address }) => address);
      mails.push({ ...(await PostalMime.parse(raw)), raw: raw.toString(), recipients, secure });
      onMail(mails.at(-1)!);
      done();
    },
    ...options,
  });
  server.on("error", () => {});
  await once(server.listen(0, "127.0.0.1"), "listening");
  const signIn = `robot%40example.com:${encodeURIComponent(MAIL_PASSWORD)}`;
  return {
    mails,
    url: `smtp://${signIn}@127.0.0.1:${(server.server.address() as AddressInfo).port}`,
    mailsTo: (address: string) => mails.filter(({ recipients }) => recipients.includes(address)),
    stop: () => new Promise<void>((resolve) => server.close(resolve)),
  };
}

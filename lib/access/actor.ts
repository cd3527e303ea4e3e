export interface UserActor {
  kind: "user";
  id: string;
  name: string;
  email: string;
  instanceAdmin: boolean;
}

/** The holder of `SWITCHBOARD_ADMIN_KEY`, or the product itself. */
export interface InstanceActor {
  kind: "instance";
  name: string;
  instanceAdmin: true;
}

/** Who is asking. Every function that a route, action or page calls takes one first. */
export type Actor = UserActor | InstanceActor;

export function instanceActor(name: string): InstanceActor {
  return { kind: "instance", name, instanceAdmin: true };
}

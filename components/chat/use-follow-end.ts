import { type RefObject, useCallback, useEffect, useRef, useState } from "react";

const NEAR_PIXELS = 32;

interface FollowEnd {
  scroller: RefObject<HTMLDivElement | null>;
  content: RefObject<HTMLDivElement | null>;
  isFollowing: boolean;
  follow: () => void;
}

/** Keeps the end in view as the content grows, until the reader scrolls up. */
export function useFollowEnd(): FollowEnd {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const [isFollowing, setIsFollowing] = useState(true);

  const follow = useCallback(() => {
    following.current = true;
    setIsFollowing(true);
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, []);

  useEffect(() => {
    const [box, inner] = [scroller.current, content.current];
    if (!box || !inner) return;
    let lastTop = box.scrollTop;
    const isNearEnd = (): boolean =>
      box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_PIXELS;

    // Growth moves the end away too, but only the reader moves the top up.
    const onScroll = (): void => {
      if (isNearEnd()) following.current = true;
      else if (box.scrollTop < lastTop) following.current = false;
      lastTop = box.scrollTop;
      setIsFollowing(following.current);
    };
    // What the reader unfolds must stay where it is.
    const onClick = ({ target }: Event): void => {
      if (target instanceof Element && target.closest("[aria-expanded=false]:not([aria-haspopup])"))
        following.current = false;
    };
    const sizes = new ResizeObserver(() => {
      if (following.current) box.scrollTop = box.scrollHeight;
      onScroll();
    });

    sizes.observe(box);
    sizes.observe(inner);
    box.addEventListener("scroll", onScroll, { passive: true });
    box.addEventListener("click", onClick);
    return () => {
      sizes.disconnect();
      box.removeEventListener("scroll", onScroll);
      box.removeEventListener("click", onClick);
    };
  }, []);

  return { scroller, content, isFollowing, follow };
}

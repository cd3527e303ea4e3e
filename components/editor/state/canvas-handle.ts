import type { Box } from "../document/boxes";
import type { Point } from "../document/edits";

/** What commands may ask of the canvas while it is on the page. */
export interface CanvasHandle {
  /** Under the pointer if that is over the canvas, and else near the middle of the view. */
  spot: () => Point;
  /** Moves the view no more than it takes to show the box. */
  show: (box: Box) => void;
  fit: () => void;
  zoom: (change: "in" | "out" | "reset") => void;
  focus: () => void;
}

// The replies of playground/live/compare, as the page sees them.

interface CompareOptions {
  vary: string;
  values: string[];
  steps: number;
  axis: "step" | "time";
  measure: string;
  seeds: number;
}

interface CompareScene
  extends Pick<Scene, "points" | "classes" | "input_names" | "extent" | "axes" | "image_side"> {
  number: number;
  options: CompareOptions;
  preset: string | null;
  has_own_base: boolean;
  base: string;
  fairness: string;
  target_name: string;
  variations: Record<string, Choice>;
  penalties: Record<string, Choice>;
  /** The labels of those that can rank these variants. */
  measures: Record<string, string>;
  /** Good values, and the next of them to add, if there is room. */
  offers: string[];
  spare: string | null;
  variants: { name: string; link: string | null; parameters: number; key: Scene["key"] }[];
}

interface LaneFrame {
  step: number;
  seconds: number;
  /** In the order of MEASURES. */
  scores: (number | null)[];
  diverged: boolean;
  plane: {
    codes?: Int8Array;
    winners?: Uint8Array;
    heights?: Float64Array;
    confusion?: number[][];
  };
}

interface CompareFrame {
  /** On the timeline: steps, or seconds of compute time. */
  at: number;
  finish: number;
  is_last: boolean;
  lanes: LaneFrame[];
  remark?: string;
}

interface SeedResults {
  /** A row a seed. Null: that run diverged. */
  values: (number | null)[][];
  verdict: string | null;
}

interface CompareReply extends CommonReply<CompareFrame> {
  scene?: CompareScene;
  /** For each lane: the step, the seconds and the measures, over and over. */
  curves?: Float64Array[];
  seeds?: SeedResults | null;
}

/** What every panel is given. */
type Board = Stage<import("./player.js").ComparePlayer>;

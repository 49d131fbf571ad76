// The replies of playground/live, as the page sees them.

type Pair = [number, number];
type Extent = [left: number, right: number, bottom: number, top: number];
type Command = { kind: string } & Record<string, unknown>;

interface Choice {
  label: string;
  formula: string;
}

interface Thumbnail {
  /** An image, in place of all the rest. */
  pixels?: Int8Array;
  inputs: Float64Array;
  marks: Int8Array;
  extent: Extent;
  is_regression: boolean;
}

/** A row of the Training panel. See playground/engine/settings.py. */
interface Setting {
  name: string;
  label: string;
  help: string;
  link: string;
  control: string;
  noun: string;
  none: string;
  stops: number[];
  on_first_screen: boolean;
  is_tunable: boolean;
  is_number: boolean;
  is_whole: boolean;
  choices: Record<string, Choice> | null;
  /** For other settings, the choices under which this one has an effect. */
  needs: Record<string, string[]>;
  /** For each optimizer, the value that null stands for. */
  usual: Record<string, number | null> | null;
}

interface Catalog {
  data: Record<
    string,
    { label: string; description: string; knobs: string[]; thumbnail: Thumbnail }
  >;
  features: Record<string, { label: string; map: Int8Array }>;
  activation: Record<string, Choice & { graph: Float64Array }>;
  output: Record<string, Choice>;
  optimizer: Record<string, { label: string; uses_rate: boolean }>;
  settings: Setting[];
  presets: Record<string, { label: string; description: string; shows_a_failure: boolean }>;
  controls: Record<string, { label: string }>;
  colors: string[];
  limits: Record<string, number>;
}

type HiddenLayer =
  | { kind: "dense"; units: number; activation: string; skip?: boolean }
  | { kind: "convolution"; units: number; activation: string; size: number; pool: number }
  | { kind: "radial"; units: number }
  | { kind: "dropout"; rate: number };

/** The tunable settings, by name. */
type Training = { optimizer: string; schedule: string } & Record<string, unknown>;

interface Experiment {
  data: { name?: string; categories?: string[][] } & Record<
    "size" | "noise" | "turns" | "classes" | "seed",
    number
  >;
  holdout: number;
  features: string[];
  scaling: boolean;
  layers: HiddenLayer[];
  loss: string;
  output: string;
  initializer: string;
  seed: number;
}

interface Points {
  inputs: Float64Array;
  marks: Int8Array;
  /** What the eraser calls each point. */
  numbers: Uint32Array;
  train_count: number;
}

interface Exercise {
  title: string;
  task: string;
  locked: string[];
  hidden: string[];
  goal: { percent: number; on: string; units: number | null; steps: number | null } | null;
  goal_sentence: string | null;
}

interface TablePreview {
  names: string[];
  /** The first cells of each column. */
  cells: string[][];
  refusal?: string;
  inputs?: string[];
  target?: string;
  classes?: string[];
  rows?: number;
  dropped_rows?: number;
  notes?: string[];
}

interface Scene {
  number: number;
  experiment: Experiment;
  /** For each layer, the rows and columns of its part of the parameters. */
  shapes: Pair[];
  points: Points;
  classes: string[];
  input_names: string[];
  target_name: string;
  center: number[];
  scale: number[];
  /** Of the plane: across, then up. */
  axes: { name: string; categories: string[] }[];
  slice: { pair: Pair; held: number[] } | null;
  image_side: number;
  /** For data whose plane cannot show which points are right: those that are drawn. */
  fit: { shown: Uint32Array; truths?: Float64Array; tolerance?: number } | null;
  /** The accuracies of always guessing the commonest class. */
  baselines: (number | null)[];
  target_center: number;
  target_scale: number;
  extent: Extent;
  key: { depths: Float64Array; leads?: Float64Array; title: string; ticks: number[] };
  feature_maps: Int8Array;
  /** Of the features that enter the network. */
  feature_labels: string[];
}

interface RunState {
  end: number;
  training: Training;
  preset: string | null;
  address: string;
  /** The query for the Compare page, if the experiment fits in one. */
  variants: string | null;
  exercise: Exercise | null;
  marks: [step: number, caption: string][];
  /** Step, training loss and held-out loss, over and over. */
  curve: Float64Array;
  objections: Record<string, Record<string, string | null>>;
}

interface Remarks {
  converged: string | null;
  failing: string | null;
  diverged: boolean;
  /** Remedies are being tried in the background. */
  is_trying?: boolean;
  /** The change to the experiment that worked. */
  remedy?: object | null;
}

/** One number of the network: W[layer][row, unit]. */
interface Parameter {
  layer: number;
  row: number;
  unit: number;
}

interface UnitFrame {
  at: Pair;
  codes: Int8Array;
  ticks: number[];
  parameters: Float32Array;
}

/** The views are described in playground/live/common/views. */
interface Chain {
  /** For a filter, which has only `dloss_dw` besides: how often each weight is used. */
  places?: number;
  z: number;
  dloss_dz: number;
  dloss_dv?: number;
  dv_dz?: number;
  dz_dw: Float64Array;
  dloss_dw: Float64Array;
}

interface OnePoint {
  index: number;
  targets: Float64Array;
  outputs: Float64Array;
  loss: number;
  /** For each tile of the diagram. The inputs have no errors. */
  values: Float64Array;
  errors: Float64Array;
  /** For each edge. */
  forward: Float32Array;
  back: Float32Array;
  chain?: Chain;
}

interface Space {
  layer: number;
  units: number;
  axes: "units" | "output" | "principal";
  extent: Extent;
  share: number;
  stride: number;
  /** x and y, over and over, from 0 to `grain` across the extent. */
  points: Int16Array;
  grid: Int16Array;
  grain: number;
  line_length: number;
  plane?: Frame["plane"];
}

interface LossSurface {
  is_final: boolean;
  slice?: { codes: Int8Array; levels: Pair; share: number; end: number; stride: number };
  /** Step, x and y, over and over. */
  path?: Float64Array;
}

interface ImageFrame {
  pixels: Int8Array;
  /** Null for a drawing. */
  index: number | null;
  prediction: number;
  outputs?: Float32Array;
  filters?: Int8Array;
  pooled?: Int8Array | null;
  mistake_count: number;
  mistakes?: { index: number; prediction: number; pixels: Int8Array }[];
}

interface Frame {
  /** With an image, there is no plane. */
  image?: ImageFrame;
  fit?: { wrong: Uint32Array; confusion?: number[][]; predictions?: Float32Array };
  step: number;
  epoch: number;
  rate: number;
  losses: [number, number | null];
  fits: [number, number | null];
  plane: { codes: Int8Array; winners?: Uint8Array; heights?: Float64Array };
  maps: Int8Array;
  /** Places in the flat parameter vector, and the weights there. */
  edges: Uint32Array;
  weights: Float32Array;
  view: string;
  gradients?: {
    edges: Float32Array;
    sizes: Float64Array;
    error_sizes: Float64Array;
    unit?: Float32Array;
  };
  point?: OnePoint;
  space?: Space | null;
  surface?: LossSurface;
  unit?: UnitFrame;
  over_data?: UnitFrame;
  probe?: {
    at: Pair;
    standardised: Float64Array;
    outputs: Float64Array;
    prediction: string | number;
    unit?: { inputs: Float64Array; z: Float64Array; value: Float64Array };
  } | null;
  remarks?: Remarks;
  /** What keeps the run from the exercise's goal; null once it is met. */
  shortfall?: string | null;
  /** How many of the frames that were wanted this one stands for. */
  span?: number;
  is_last?: boolean;
  is_changed?: boolean;
}

interface UndoOffers {
  undo: string | null;
  redo: string | null;
  /** Undo would bring back a trained run that has been replaced. */
  restores_run: boolean;
  /** The gesture that Undo would take back. */
  gesture?: string | null;
}

interface CommonReply<F> {
  error?: string;
  /** The error may pass, so the same can be tried again later. */
  is_temporary?: boolean;
  /** Not done yet: ask the same again after this many seconds. */
  again?: number;
  /** Ask the same again, with these parts of the document. */
  need?: string[];
  lost?: boolean;
  session?: string;
  catalog?: Catalog;
  document?: DocumentUpdate;
  undo_offers?: UndoOffers;
  scene?: { number: number };
  state?: { address: string; end?: number };
  still?: F;
  frames?: F[];
  file?: Uint8Array<ArrayBuffer>;
}

interface Reply extends CommonReply<Frame> {
  scene?: Scene;
  /** The server has lost the table that was being read. */
  needs_table?: boolean;
  points?: Points;
  table?: TablePreview;
  share?: { url?: string; squares?: Uint8Array; too_large?: string; is_local?: boolean };
  replay_to?: number;
  state?: RunState;
  more_curve?: Float64Array;
}

/** What Streamlit hands to a component. */
interface Component {
  data: Uint8Array | null;
  parentElement: ShadowRoot;
  setTriggerValue(name: string, value: unknown): void;
}

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

// biome-ignore lint/suspicious/noExplicitAny: the playground's or Compare's
type AnyClient = import("./client/client.js").Client<"theme", any, any>;

/** What every panel is given. */
interface Stage<Player = import("./client/player.js").Player> {
  root: HTMLElement;
  appRoot: URL;
  player: Player;
  catalog: Catalog;
  colors: import("./paint/colors.js").Colors;
}

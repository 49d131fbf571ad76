// What component.py sends, and the little of plotly.js that the grid uses.

// biome-ignore lint/suspicious/noExplicitAny: Plotly's own JSON
type Trace = Record<string, any>;

interface Figure {
  data: Trace[];
  layout: Trace;
  pointer?: "point" | "stroke" | "handles";
  span?: number;
}

interface PlaybackData {
  captions: string[];
  seconds: number;
  opens: "play" | "start" | "end";
}

interface Gesture {
  chart: number;
  path: [number, number][];
  grabbed: number | null;
}

interface Theme {
  ink: string;
  paper: string;
  font: string;
  isDark: boolean;
}

type Settings = Record<string, string>;

interface Action {
  number?: number;
  settings?: Settings;
  gesture?: Gesture;
}

interface Control {
  kind: string;
  label: string;
  name: string;
  value: string;
  options: [value: string, label: string][];
  children: Control[];
  help?: string;
  slow?: boolean;
  unit?: string;
  min?: number;
  max?: number;
  step?: number;
  settings?: Settings;
  html?: string;
}

interface Charts {
  figures: string[][] | null;
  playback: PlaybackData | null;
  name: string;
  alt: string;
  height: number;
  leastWidth: number;
}

interface Scene {
  controls: Control[];
  charts: Charts | null;
  caption: string;
  finding: string;
  refusal: string;
  formula: string;
  beside: string;
}

interface SceneData {
  library: string;
  id: string;
  view: string;
  texts: Settings;
  applied: number;
  scene: Scene;
  guide: string;
  prediction: { question: string; options: string[]; right: string | null } | null;
  skipPrediction: Settings | null;
  progress: { done: number; count: number; isRunning: boolean; csv: string | null } | null;
  slide: { number: number; count: number } | null;
}

interface SceneComponent {
  data: SceneData;
  parentElement: HTMLElement;
  setTriggerValue(name: string, value: unknown): void;
}

type PlotElement = HTMLElement & {
  layout: Trace;
  _fullLayout: Trace;
  _fullData: Trace[];
  calcdata: Trace[][];
};

declare const Plotly: {
  react(chart: Element, data: Trace[], layout: Trace, config: object): Promise<unknown>;
  animate(chart: Element, frame: object, options: object): Promise<unknown>;
  toImage(figure: object, options: object): Promise<string>;
  purge(chart: Element): void;
};

// What the charts package sends, and the little of plotly.js that the grid uses.

// biome-ignore lint/suspicious/noExplicitAny: Plotly's own JSON
type Trace = Record<string, any>;

interface Figure {
  data: Trace[];
  layout: Trace;
  pointer?: "point" | "stroke";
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

interface ChartsComponent {
  data: {
    library: string;
    figures: string[] | null;
    playback: PlaybackData | null;
    alt: string;
    height: number;
    leastWidth: number;
  };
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
  purge(chart: Element): void;
};

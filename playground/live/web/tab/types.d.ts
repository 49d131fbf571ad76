// What the browser keeps, version 1. Later releases must still read it.

interface DocumentSummary {
  /** The part that names all the others. */
  root: string;
  /** The same for all that was done since a link, or the tab, was opened. */
  origin: string;
  title: string;
  is_edited: boolean;
}

interface DocumentUpdate extends DocumentSummary {
  added: Record<string, Uint8Array<ArrayBuffer>>;
  removed: string[];
}

interface PageRecord {
  savedAt: number;
  /** A few words on the student's own work here, if there is any. */
  work: string | null;

  // Of a live page.
  summary?: DocumentSummary;
  place?: { at: number; end: number };
  replayingTo?: number;
  /** Commands that the server has not answered yet. */
  unsent?: { command: Command; gesture?: string }[];
  session?: string;

  // Of a lesson.
  origin?: string;
  texts?: Record<string, string>;

  // biome-ignore lint/suspicious/noExplicitAny: of a worksheet or a class; see teaching/types.d.ts
  data?: any;
}

interface PageDocument {
  record: PageRecord;
  parts: Map<string, Uint8Array<ArrayBuffer>>;
}

/** What `visit` in the lessons' Python hands over. */
interface LessonComponent extends Omit<Component, "data"> {
  data: {
    page: string;
    title: string;
    visit: string;
    restored: string;
    /** The server's settings before it opened the link, if it did. */
    remembered: Record<string, string>;
    has_link: boolean;
    texts: Record<string, string>;
    query: string;
  };
}

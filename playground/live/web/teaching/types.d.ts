// The replies of playground/teaching/server, and what the browser keeps of them, version 1.

/** As in a worksheet's file. */
interface WorksheetPart {
  title?: string;
  exercise?: string;
  exercise_file?: object;
  lesson?: string;
  question?: string;
}

interface Worksheet {
  format: string;
  version: number;
  title?: string;
  parts: WorksheetPart[];
}

type TextLimits = Record<"title" | "parts" | "question" | "answer" | "name" | "bytes", number>;

interface GivenWorksheet {
  /** The same for all copies of the worksheet. */
  digest: string;
  worksheet: Worksheet;
  limits: TextLimits;
  /** Of the lessons in it. */
  first_views: Record<string, string>;
  class_id?: string;
  /** These two come with a student's own hand-in file. */
  name?: string;
  work?: { answer: string; model: object | null }[];
}

interface PartProgress {
  answer: string;
  /** An exercise's goal is met, or a lesson has been opened. */
  isMet: boolean;
  /** The lesson's address, as the student left it. */
  address?: string;
}

interface Progress {
  /** The class's id, or else the worksheet's digest. */
  source: string;
  name: string;
  parts: PartProgress[];
  current: number | null;
  /** The student's secret in a class. */
  token?: string;
  handedAt?: number;
  hasChanged?: boolean;
}

/** A worksheet's exercise, as the playground needs it. */
interface OpenPart {
  query: string;
  documents: import("./attempt.js").Attempt;
  page: string;
  opening: Command;
}

interface Invitation {
  url: string;
  /** The part of it that a student types. */
  address: string;
  qr: string | null;
  is_local: boolean;
}

interface Enrolled {
  id: string;
  /** Null: removed. */
  name: string | null;
  joined_at: number;
}

interface Card extends Enrolled {
  number: number;
  status: string;
  remark: string;
  handed_at: number | null;
  part: number | null;
  done: boolean[] | null;
  step: number | null;
  score: string | null;
  /** These two come only when they have changed. */
  link?: string | null;
  picture?: string;
}

interface ClassBoard {
  code: string;
  is_open: boolean;
  expires_at: number;
  revision: number;
  cards: Card[];
  removed: Enrolled[];
}

/** What the teacher's browser keeps of a class, beside its hand-ins. */
interface KeptClass {
  key: string;
  worksheet?: Worksheet;
  roster?: { code: string; is_open: boolean; expires_at: number; students: Enrolled[] };
  hidesNames?: boolean;
  hasCopiedLink?: boolean;
}

/** Any reply may be a refusal instead. */
type Answer<T = object> = Partial<T> & {
  error?: string;
  /** Why the class or the student is not there. */
  gone?: "missing" | "deleted" | "unknown" | "removed";
};

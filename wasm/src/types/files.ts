/** A file's text, or its bytes. */
export type FileContent = string | Uint8Array | ArrayBuffer;

/** The formats of table that the readers take. */
export type TableFormat = 'csv' | 'arff' | 'libsvm';

/** What is left out is worked out from the file. */
export interface ReadOptions {
  /** The file's name, for messages. */
  name?: string;
  /** Of bytes that are not UTF-8, as `TextDecoder` names it. */
  encoding?: string;
  format?: TableFormat;
  /** A space stands for any run of spaces and tabs. */
  separator?: string;
  decimal?: '.' | ',';
  /** Whether the first row holds names. */
  header?: boolean;
  /** The lines above the table. */
  skip?: number;
  /** Words for a missing value, beside blank, ?, NA and the like. */
  missing?: readonly string[];
  /** Words that are values as they stand: not missing, and no other's spelling. */
  literal?: readonly string[];
}

/** Each entry is a column's name, its number from 1, "last", or a range such as "3-7". */
export interface ColumnChoice {
  /** By default, those that the file declares. */
  labels?: readonly string[];
  ignore?: readonly string[];
  /** Columns that hold categories or classes, whatever they look like. */
  categories?: readonly string[];
  /** Features, even if they look like ids or dates. */
  numbers?: readonly string[];
  /** Label columns that hold lists, whatever they look like. */
  tags?: readonly string[];
  /** No column, but the class of a two-valued target that counts as 1. */
  positive?: string | readonly string[];
  /** One column, which is no feature. Rows with the same value there, such as a patient, share a fold. */
  groups?: string | readonly string[];
}

/** A column as the file has it, such as an id. */
export interface TextColumn {
  name: string;
  cells: string[];
}

/** What a reader found out about one column. */
export interface Column {
  name: string;
  /** The last four kinds are not used as features. */
  kind: 'number' | 'category' | 'tags' | 'id' | 'date' | 'text' | 'empty';
  /** It has at most two values, so it could be a label. */
  twoValued: boolean;
  /** The file itself says that it is a label. */
  label: boolean;
  /** How many of its cells are missing. */
  missing: number;
}

/** What a reader tells the user. */
export interface Notes {
  /** Sentences for the user on what was decided for them. */
  notes: string[];
  /** Those of them that tell of a lost row, label or feature. */
  warnings: string[];
}

/** The result of `previewTable`. */
export interface TablePreview extends Notes {
  format: TableFormat;
  rows: number;
  columns: Column[];
  /** The first rows and columns, as text. */
  cells: string[][];
}

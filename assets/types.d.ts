// What goes between the browser and the server. layouts/engine/messages.py has the same types.

export type Texts = Record<string, string>;

export interface Place {
  plot: string;
  across: number;
  down: number;
}

export interface Edit {
  key: string;
  value: string;
  place?: Place;
}

export interface ViewRequest {
  page: string;
  settings: Texts;
  edits: Edit[];
  table?: string;
}

export interface UpdateRequest extends ViewRequest {
  known: string[];
  with_svg: boolean;
}

export interface SweepRequest extends ViewRequest {
  slider: string;
  stops: number[];
  known: string[];
}

export interface ExportRequest extends ViewRequest {
  plot: string;
  kind: string;
  sliders: string[];
}

export interface ViewState {
  page: string;
  settings: Texts;
  title: string;
  query: string;
  notices: string[];
  lacks_table: boolean;
}

export interface Figure {
  digest: string;
  background_digest: string;
  background: object[] | null;
  data: object[];
  layout: Record<string, unknown>;
}

export interface Update {
  view: ViewState;
  html: string;
  figures: Record<string, Figure>;
}

export interface Track {
  kind: string;
  name: string;
  digest: string;
  contents: string[] | null;
}

export interface Sweep {
  stops: number[];
  values: Texts[];
  tracks: Track[];
}

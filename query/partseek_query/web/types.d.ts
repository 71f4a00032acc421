// The types that the page's modules share. `npm run types` generates openapi.d.ts from the service's routes.

type Schemas = import("./openapi.d.ts").components["schemas"];
type Paths = import("./openapi.d.ts").paths;
type SearchResponse = Paths["/v1/search"]["post"]["responses"][200]["content"]["application/json"];

type Variant = Schemas["Variant"];
type PartClass = Schemas["PartClass"];
type Facet = Schemas["Facet"];
type Hole = Schemas["Hole"];
type Comparison = Schemas["Comparison"];
type DisplayMesh = Schemas["DisplayMesh"];
/** A part has the additional fields of `Result` only if a search returned it. */
type Part = Schemas["Part"] & Partial<Schemas["Result"]>;

/** The response of `GET /auth/session`, which the OpenAPI document omits. */
interface Session {
  /** The user's name, or null if nobody is signed in. */
  caller: string | null;
  /** Whether the service accepts access tokens. */
  tokens: boolean;
  /** Whether the service offers single sign-on. */
  sso: boolean;
}

/** Suffixes in lower case, with the leading dot. */
type Formats = Record<"model" | "drawing" | "unitless", string[]>;

/** x to the right and y downwards, in units of a pad's width. */
type Point = [x: number, y: number];
type Stroke = Point[];
type Sketch = Stroke[];

type QueryParameter = [name: string, value: string];
type Mode = "sketch" | "file" | "part" | "holes" | "description";
type QueryKind = "words" | "sketch" | "image" | "model" | "part" | "drawing" | "holes" | "faces" | "description";
type ModelSource = { reference: string } | { upload: string; unit: string };

interface FeatureSelection {
  holeIds: number[];
  faceIds: number[];
}

/** Everything that a link restores. Parts are named by references: see `getReference`. */
interface PageState extends FeatureSelection {
  view: "search" | "standardisation";
  /** Selects the input that is searched by. */
  mode: Mode;
  /** One per visible pad. */
  sketches: Sketch[];
  /** An upload ID: see `saveUpload`. */
  upload: string;
  /** Of an upload whose format has no length unit. */
  unit: string;
  inputType: "auto" | "sketch" | "drawing" | "photo";
  /** Left, top, right and bottom of each photo, as fractions. Empty if the service chooses them. */
  crop: number[];
  /** The IDs of the chosen views of a sheet. Empty if the service chooses them. */
  sheetViews: number[];
  like: string;
  /** The part ID of `like` when its holes or faces were selected. An edit of the file renumbers those. */
  likeId: string;
  /** A hole pattern as typed. */
  holes: string;
  description: string;
  words: string;
  /** The text of each filter control that is set: see `convertFilter`. */
  filters: Record<string, string>;
  classes: string[];
  relevant: string[];
  irrelevant: string[];
  /** The number of results. */
  top: number;
  /** The part whose panel is open. */
  part: string;
  /** Up to two operands: see `setOperands`. */
  compare: string[];
}

type StateKey = keyof PageState;

/** Either an `error` or the fields of a response. */
interface SearchResults extends Partial<Omit<SearchResponse, "id" | "results" | "classes">> {
  results: Part[];
  classes: PartClass[];
  error?: Error;
}

/** A completed search. */
interface SearchOutcome extends SearchResults {
  /** Increases with every outcome, from 0 before the first. */
  id: number;
  state: PageState;
}

/** A mesh for the 3D viewer, in millimetres. */
interface ViewerModel {
  /** x, y and z of each vertex. */
  vertices: number[];
  /** Three vertex indices per triangle. */
  triangles: number[];
  triangleFaces?: number[] | null;
  holes?: Hole[];
  /** The triangles that differ from another part, as nine coordinates and nine sRGB components each. */
  highlights?: { positions: number[]; colours: number[] };
}

// biome-ignore lint/suspicious/noExplicitAny: documents take their shape from data, as they do in Foundry
type Data = any;
type Point = { x: number; y: number };
/** Row `i`, column `j`. */
type Offset = { i: number; j: number };
/** One database request. `data` holds whole documents, changes with an `_id`, or just `_id`s to delete. */
type Operation = {
  action: "create" | "update" | "delete";
  type: string;
  parentUuid: string | null;
  data: Data[];
  options: Data;
};
type Modifier = { label: string; value: number | string; ignore?: boolean };

declare var game: Data;
declare var ui: Data;
declare var canvas: Data;
declare var CONFIG: Data;

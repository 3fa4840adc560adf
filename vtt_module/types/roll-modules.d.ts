// The parts of the roll modules' flags that are read.

export interface BetterRollsCard {
  type?: number;
  actor_id?: string;
  token_id?: string;
  item_id?: string;
  vehicle_actor_id?: string;
  /** Version 4. */
  skill_id?: string;
  attribute_name?: string;
  /** Version 5: a skill's id, or an attribute's name. */
  trait?: { id?: string; name?: string } | null;
  /** Ids in version 4, UUIDs in version 5. */
  target_ids?: string[];
  trait_roll?: {
    rolls?: ({ dice?: unknown; is_fumble?: unknown; isCritFail?: unknown } | null)[];
    modifiers?: ({ name?: unknown; value?: unknown; type?: unknown } | null)[];
  };
}

export interface SwadeToolsFlags {
  rolltype?: string | false;
  /** The skill's name. */
  skill?: string;
  itemroll?: string;
  useactor?: string;
  usetoken?: string;
  /** Token ids, joined by commas. */
  usetarget?: string;
}

export interface RollModuleFlags {
  "betterrolls-swade2"?: object;
  "swade-tools"?: SwadeToolsFlags;
}

/** What our module adds, on the roller's client, to the options of the write. */
export interface RollerNote {
  scene?: string | null;
  targets: string[];
  /** Pairs of text and translation key. */
  labels: string[][];
  attribute?: string;
}

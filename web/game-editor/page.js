// The game editor: a variant file beside its board, its rules and its balance.

import { complain, download, find, findAs } from "../dom.js";
import { forgetGallery } from "../gallery.js";
import { useFiles } from "../own-files.js";
import { drawRulebook } from "../rules/rulebook.js";
import { fetchListings } from "../server.js";
import { askForNewGame } from "../setup.js";
import { addressOf, originInAddress } from "./address.js";
import { BalancePanel } from "./balance.js";
import { draftOf, dropDraft, keepDraft, keyOf } from "./drafts.js";
import { showOrigins } from "./origins.js";
import { fetchSource, removeVariant, saveVariant, tryVariant } from "./requests.js";
import { Sandbox } from "./sandbox.js";
import { field, setText, showFault, showText } from "./sheet.js";

/** After a key, so long passes before the text is tried. */
const TYPING_MILLISECONDS = 200;

const view = find("#game-editor");
const state = find("#variant-state");

/**
 * All that the editor needs, for the game that the address names.
 * @typedef {{origin: string, source: VariantSource, listings: Listing[]}} Opening
 */

/** @returns {Promise<Opening>} */
export async function fetchOpening() {
  const origin = originInAddress();
  // A draft, or a game that was played by it, outlives its file.
  const lastResort = draftOf(origin) ? "" : history.state?.lastResort;
  const withoutFile = (/** @type {unknown} */ error) => {
    if (typeof lastResort !== "string") throw error;
    return { text: lastResort, saved: null };
  };
  const [source, listings] = await Promise.all([fetchSource(origin).catch(withoutFile), fetchListings()]);
  return { origin, source, listings };
}

export class GameEditor {
  /** The last text that compiled. @type {SoundVariant | undefined} */
  #sound;

  /** Counts the trials, so that a late answer to an earlier one is dropped. */
  #trials = 0;

  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #pause;

  /**
   * @param {Opening} opening
   * @param {AbortSignal} signal ends the visit
   */
  constructor({ origin, source, listings }, signal) {
    const draft = draftOf(origin);
    this.origin = origin;
    this.source = source;
    this.listings = listings;
    this.signal = signal;
    /** The file that the text began from. If that has changed since, saving asks. */
    this.saved = draft ? draft.saved : source.saved;
    this.name = draft?.name ?? "";
    this.balance = new BalancePanel(signal);

    history.replaceState(history.state, "", addressOf(origin));
    for (const part of ["#sandbox-board", "#sandbox-situation", "#variant-rules"]) find(part).replaceChildren();
    setText(draft?.text ?? source.text);
    showOrigins(listings, origin);
    this.#showState();
    this.#bind();
    this.#try([]);
  }

  #bind() {
    const { signal } = this;
    const commands = {
      "#play-variant": () => this.#play(),
      "#save-variant": () => this.#save(),
      "#download-variant": async () => download(`${this.name || "untitled"}.toml`, field.value, "application/toml"),
      "#revert-variant": () => this.#revert(),
      "#remove-variant": () => this.#remove(),
    };
    for (const [selector, command] of Object.entries(commands)) {
      find(selector).onclick = () => {
        find("#trouble").textContent = "";
        command().catch(complain);
      };
    }
    field.oninput = () => {
      showText();
      this.#keep();
      this.#trySoon();
    };
    addEventListener("keydown", saveByKey, { signal });
    addEventListener("storage", ({ key }) => key === keyOf(this.origin) && this.#followOtherTab(), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#pause));
  }

  #keep() {
    const { origin, saved, name } = this;
    this.#showState();
    try {
      if (field.value === this.source.text) dropDraft(origin);
      else keepDraft({ origin, text: field.value, saved, name });
    } catch {
      state.textContent = "The browser has no room for this draft. Save it or download it.";
    }
  }

  #followOtherTab() {
    const draft = draftOf(this.origin);
    if (!draft || draft.text === field.value) return;
    setText(draft.text);
    this.#showState();
    this.#trySoon();
  }

  #showState() {
    const isChanged = field.value !== this.source.text;
    const isSaved = this.source.saved !== null;
    if (isChanged) state.textContent = "A draft, kept in this browser.";
    else state.textContent = isSaved ? "Saved, and in the gallery." : "Change the text, and the board follows.";
    findAs("#revert-variant", HTMLButtonElement).disabled = !isChanged;
    find("#remove-variant").hidden = !isSaved;
  }

  #trySoon() {
    view.ariaBusy = "true";
    this.#trials++;
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.#try(), TYPING_MILLISECONDS);
  }

  /** Returns the game, if the text has no fault and has not changed meanwhile. */
  async #try(steps = this.#sound?.steps ?? []) {
    const number = ++this.#trials;
    clearTimeout(this.#pause);
    view.ariaBusy = "true";
    /** @type {VariantTrial} */
    const trial = await tryVariant(field.value, steps).catch(({ message }) => ({ fault: { line: null, message } }));
    if (number !== this.#trials || this.signal.aborted) return undefined;

    const game = "game" in trial ? trial.game : undefined;
    view.ariaBusy = "false";
    view.classList.toggle("faulty", !game);
    find("#sandbox").inert = !game;
    for (const id of ["#play-variant", "#save-variant"]) findAs(id, HTMLButtonElement).disabled = !game;
    this.balance.follow(game);
    showFault("fault" in trial ? trial.fault : undefined);
    if ("game" in trial) this.#show(trial);
    return game;
  }

  /** @param {SoundVariant} trial */
  #show(trial) {
    const { game } = trial;
    if (JSON.stringify(game.files) !== JSON.stringify(this.#sound?.game.files)) {
      find("#variant-rules").replaceChildren(drawRulebook(game));
    }
    this.#sound = trial;
    useFiles(game.files);
    new Sandbox(trial, (steps) => this.#try(steps));
    if (game.name === this.name) return;
    this.name = game.name;
    this.#keep();
  }

  async #play() {
    const game = await this.#try();
    if (game) askForNewGame(game);
  }

  async #save() {
    if (!(await this.#try())) return;
    const text = field.value;
    let saving = await saveVariant(text, this.saved);
    if (saving.obstacle !== null) {
      if (!confirm(`${saving.path} has another text than this one began from. Replace it?`)) return;
      saving = await saveVariant(text, saving.obstacle);
    }
    if (saving.obstacle !== null) throw new Error("the file has changed meanwhile, so nothing was saved");
    forgetGallery();
    this.listings = await fetchListings();
    if (this.signal.aborted) return;

    // From now on the editor is on the saved game.
    dropDraft(this.origin);
    this.origin = saving.name;
    this.saved = text;
    this.source = { text, saved: text };
    history.replaceState(null, "", addressOf(this.origin));
    this.#keep();
    showOrigins(this.listings, this.origin);
    if (field.value === text) state.textContent = `Saved as ${saving.path}, and in the gallery.`;
  }

  async #revert() {
    if (!confirm("Drop your changes?")) return;
    this.saved = this.source.saved;
    setText(this.source.text);
    this.#keep();
    await this.#try();
  }

  /** The text stays as a draft, so saving it again undoes this. */
  async #remove() {
    if (!confirm(`Remove ${this.origin} from the gallery? The games that you have played by it still open.`)) return;
    await removeVariant(this.origin);
    forgetGallery();
    this.listings = await fetchListings();
    if (this.signal.aborted) return;
    this.saved = null;
    this.source = { text: "", saved: null };
    this.#keep();
    showOrigins(this.listings, this.origin);
  }
}

/** @param {KeyboardEvent} event */
function saveByKey(event) {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  find("#save-variant").click();
}

for (const tab of view.querySelectorAll("[aria-controls]")) {
  tab.addEventListener("click", () => {
    for (const other of view.querySelectorAll("[aria-controls]")) {
      other.setAttribute("aria-expanded", String(other === tab));
      find(`#${other.getAttribute("aria-controls")}`).hidden = other !== tab;
    }
  });
}

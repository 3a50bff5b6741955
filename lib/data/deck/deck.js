// A JupyterLab extension that mends jupyterlab-slideshow 0.3, and ipywidgets in our figures and form.
// It imports nothing, so there is no build: JupyterLab loads this file as it stands.
(() => {
  "use strict";
  const NAME = "least-squares-deck";
  const [WIDTH, HEIGHT] = [1280, 720]; // the window that every slide is made to fit
  const FONTS = "@deathbeds/jupyterlab-fonts";
  let shared = {}; // the modules that JupyterLab and its extensions share

  const presenting = (panel) => panel.hasClass("jp-Deck");

  // The deck focuses the active cell whenever the notebook turns saved or unsaved. That takes the
  // cursor out of an editor or a slider's number, and the next keys are shortcuts that cut cells.
  // This listener is connected before the deck's, and disarms focus() for that one signal.
  function keepCursor(panel) {
    panel.model.stateChanged.connect(() => {
      const node = panel.content.activeCell?.node;
      if (presenting(panel) && node?.contains(document.activeElement)) {
        node.focus = () => {};
        queueMicrotask(() => delete node.focus);
      }
    }, panel);
  }

  // A reloaded page is still in the deck, but on its first slide. Go back to the one on show.
  async function keepPlace(app, panel) {
    const key = `${NAME}:${panel.context.path}`;
    const place = sessionStorage.getItem(key);
    sessionStorage.removeItem(key);
    const remember = () => {
      if (presenting(panel) && !panel.isDisposed) {
        sessionStorage.setItem(key, panel.content.activeCellIndex);
      }
    };
    await Promise.all([app.restored, panel.context.ready, panel.revealed]);
    if (place !== null && app.shell.currentWidget === panel) {
      panel.content.activeCellIndex = Number(place);
    }
    addEventListener("pagehide", remember);
    panel.disposed.connect(() => removeEventListener("pagehide", remember));
  }

  // Every live edition, since 0.1, has type sizes that name our figures. Other decks keep their size.
  async function markOurs(panel) {
    await panel.context.ready;
    const sizes = JSON.stringify(panel.model.getMetadata(FONTS) ?? {});
    panel.toggleClass("lsq-live", sizes.includes(".lsq-figure"));
  }

  function fillScreen() {
    const style = document.head.appendChild(document.createElement("style"));
    const resize = () => {
      const zoom = Math.min(innerWidth / WIDTH, innerHeight / HEIGHT);
      style.textContent = `.jp-Deck.lsq-live .jp-Cell { zoom: ${zoom} }`;
    };
    addEventListener("resize", resize);
    resize();
  }

  // Outside an editor, a letter is a shortcut that cuts or changes a cell. In front of a class it
  // is typing that has missed its cell, as after Ctrl + Enter. Space still turns the slides.
  function ignoreStrayLetters(event) {
    const isLetter = /^\S$/u.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey);
    const onOurSlide = event.target.closest?.(".jp-Deck.lsq-live");
    const inAnEditor = event.composedPath()[0].matches?.(":read-write, select");
    if (isLetter && onOurSlide && !inAnEditor) {
      event.stopImmediatePropagation();
    }
  }

  // A widget's text box keeps every key to itself, so Ctrl + S there would save nothing.
  function saveFromOurBoxes(app, event) {
    const isSave = event.key === "s" && (event.ctrlKey || event.metaKey);
    if (isSave && event.target.matches?.(":is(.lsq-panel, .lsq-figure) input")) {
      event.preventDefault();
      app.commands.execute("docmanager:save");
    }
  }

  // A drag on a picture leaves the cursor in a slider's box. What was typed there would count
  // afterwards, and for another point. Let it count first.
  function finishTyping(event) {
    if (event.target.closest?.(".lsq-grab") && document.activeElement?.matches(".lsq-figure input")) {
      document.activeElement.closest(".jp-Cell").focus({ preventScroll: true });
    }
  }

  // Each view of a widget listens for its model's messages, and ipywidgets never stops that. So the
  // model would keep every picture that a slider has turned past. Our pages get no messages.
  async function freeTurnedPages() {
    for (const version of Object.values(shared["@jupyter-widgets/base"] ?? {})) {
      const { prototype } = (await version.get())().WidgetView;
      const { remove } = prototype;
      prototype.remove = function () {
        if (this.model.get("_dom_classes")?.includes("lsq-page")) {
          this.model.off("msg:custom");
        }
        return remove.call(this);
      };
    }
  }

  function activate(app) {
    freeTurnedPages();
    addEventListener("pointerdown", finishTyping, { capture: true });
    addEventListener("keydown", (event) => saveFromOurBoxes(app, event), { capture: true });
    fillScreen();
    addEventListener("keydown", ignoreStrayLetters, { capture: true });
    app.docRegistry.addWidgetExtension("Notebook", {
      createNew(panel) {
        keepCursor(panel);
        markOurs(panel);
        keepPlace(app, panel);
      },
    });
  }

  const plugin = { id: `${NAME}:plugin`, autoStart: true, activate };
  (window._JUPYTERLAB ??= {})[NAME] = {
    init: (scope) => void (shared = scope),
    get: async () => () => plugin,
  };
})();

// Paints frames onto a canvas, and reports clicks and drags in fractions of the picture.
// Each frame is decoded before it is painted: swapping an <img> flickers in Firefox and Safari.

const REST_MS = 250; // stillness after which a draft is replaced by a sharp frame
const PATIENCE_MS = 3000; // silence after which we say that the kernel is not answering
const WAITING = "Waiting for Python. If a cell is running, the picture will catch up when it ends. If Python has stopped, choose Run ▸ Run All Cells.";
const GONE = "Python has stopped or restarted, so this picture is frozen. Choose Run ▸ Run All Cells to bring it back.";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function add(parent, tag, className, text = "") {
  const element = Object.assign(document.createElement(tag), { className, textContent: text });
  return parent.appendChild(element);
}

function render({ model, el }) {
  const picture = add(el, "div", "rosalab-picture");
  const canvas = add(picture, "canvas", "rosalab-canvas");
  const cursor = add(picture, "div", "rosalab-cursor");
  const notice = add(picture, "div", "rosalab-notice");
  const readout = add(el, "div", "rosalab-readout");
  add(el, "div", "rosalab-hint", model.get("hint"));
  Object.assign(canvas, { tabIndex: 0, role: "img" });
  notice.role = "alert";
  canvas.dataset.frame = 0;

  const listening = new AbortController();
  const on = (target, type, handler, capture = false) =>
    target.addEventListener(type, handler, { signal: listening.signal, capture });
  let painted = 0, restTimer, patienceTimer, isGone = false;
  let draftsLeft = Infinity; // once a slider is let go, one more draft is enough

  function tell(message) {
    if (!isGone) model.send(message);
  }

  function restSoon() {
    clearTimeout(restTimer);
    restTimer = setTimeout(() => {
      if (canvas.clientWidth) tell({ type: "rest", width: canvas.clientWidth, density: devicePixelRatio });
    }, REST_MS);
  }

  function expectFrame() {
    clearTimeout(restTimer);
    patienceTimer ??= setTimeout(() => (notice.textContent ||= WAITING), PATIENCE_MS);
  }

  async function paint() {
    const frame = model.get("frame"), image = model.get("image");
    clearTimeout(patienceTimer);
    patienceTimer = undefined;
    const bitmap = image?.byteLength ? await createImageBitmap(new Blob([image])) : null;
    if (frame.draft) restSoon();
    // A slow decode must not paint over a newer frame.
    if (frame.number > painted && (!frame.draft || draftsLeft-- > 0)) {
      painted = frame.number;
      if (bitmap) {
        if (canvas.width !== bitmap.width) Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
        canvas.getContext("2d").drawImage(bitmap, 0, 0);
      }
      notice.textContent = isGone ? GONE : frame.error ?? "";
      if (!frame.error) showReadout(frame.readout);
      canvas.dataset.sharp = !frame.draft;
      canvas.dataset.frame = Number(canvas.dataset.frame) + 1;
    }
    bitmap?.close();
  }

  function showReadout(pairs) {
    readout.replaceChildren();
    for (const [label, value] of pairs) add(add(readout, "span", "", `${label} `), "b", "", value);
    canvas.ariaLabel = `Picture: ${pairs.map((pair) => pair.join(" ")).join(", ")}. Arrow keys aim, Enter clicks, and Shift with an arrow drags.`;
  }

  // Clicks and drags. A whole gesture travels in each update, so merging updates loses nothing.
  let gesture = null;
  const begin = (at) => (gesture = { id: Date.now(), from: at, to: null });

  function move(to) {
    gesture = { ...gesture, to };
    if (isGone) return;
    model.set("drag", gesture);
    model.save_changes();
    expectFrame();
  }

  function finish() {
    if (!gesture) return;
    tell(gesture.to ? { type: "drop", ...gesture } : { type: "click", at: gesture.from });
    gesture = null;
    expectFrame();
  }

  function place(event) {
    const box = canvas.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
  }

  on(canvas, "pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    begin(place(event));
  });
  on(canvas, "pointermove", (event) => {
    if (!gesture || !event.buttons) return;
    const [x, y] = place(event), [x0, y0] = gesture.from;
    const pixels = Math.hypot((x - x0) * canvas.clientWidth, (y - y0) * canvas.clientHeight);
    if (gesture.to || pixels > 4) move([x, y]);
  });
  on(canvas, "pointerup", finish);
  on(canvas, "pointercancel", () => (gesture?.to ? finish() : (gesture = null)));

  let aim = [0.2, 0.45];
  on(canvas, "keydown", (event) => {
    if (event.key === "Enter" && !event.shiftKey && !event.ctrlKey) {
      begin(aim);
      finish();
    } else if (event.key in ARROWS) {
      const [dx, dy] = ARROWS[event.key];
      if (event.shiftKey && !gesture) begin(aim);
      aim = [aim[0] + dx * 0.005, aim[1] + dy * 0.012].map((v) => Math.min(1, Math.max(0, v)));
      Object.assign(cursor.style, { left: `${100 * aim[0]}%`, top: `${100 * aim[1]}%` });
      if (gesture) move(aim);
    } else return;
    event.preventDefault();
  });
  on(canvas, "keyup", (event) => event.key === "Shift" && finish());
  on(canvas, "blur", () => gesture?.to && finish());

  // The other controls belong to ipywidgets, so we watch them from the explorer's root.
  let isWatching = false;
  function watchControls() {
    const root = el.closest(".rosalab-explorer");
    if (isWatching || !root) return;
    isWatching = true;
    // JupyterLab would take these keys for its own shortcuts. Shift+Enter still runs the cell.
    on(root, "keydown", (event) => {
      const runsCell = event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey);
      if (!runsCell && !event.ctrlKey && !event.metaKey && event.key !== "Escape") event.stopPropagation();
    });
    // A slider's own End key stops at the range it was made with, which may have grown since.
    on(root, "keydown", (event) => {
      const slider = event.key === "End" && event.target.closest(".noUi-target")?.noUiSlider;
      if (!slider) return;
      slider.set(slider.options.range.max);
      event.preventDefault();
      event.stopPropagation();
    }, true);
    let isSliding = false;
    for (const type of ["pointerdown", "keydown"]) on(root, type, () => (draftsLeft = Infinity), true);
    on(root, "pointerdown", (event) => (isSliding = !!event.target.closest(".noUi-handle")), true);
    on(document, "pointerup", () => {
      if (!isSliding) return;
      isSliding = false;
      draftsLeft = 1;
      tell({ type: "release" });
      restSoon();
    }, true);
    const readouts = new MutationObserver((changes) => {
      const isUsers = (change) => change.target.closest(".widget-slider").matches(":focus-within, :hover");
      if (changes.some((c) => c.oldValue !== c.target.getAttribute("aria-valuenow") && isUsers(c))) expectFrame();
    });
    readouts.observe(root, { subtree: true, attributeFilter: ["aria-valuenow"], attributeOldValue: true });
    on(root, "click", (event) => event.target.closest("button.jupyter-button:not(.rosalab-fold, .rosalab-step, .rosalab-play *)") && expectFrame());
    on(root, "change", expectFrame);
    new MutationObserver(() => {
      if (isGone === root.classList.contains("jupyter-widgets-disconnected")) return;
      isGone = !isGone;
      notice.textContent = isGone ? GONE : "";
    }).observe(root, { attributeFilter: ["class"] });
  }

  const resizing = new ResizeObserver(() => {
    watchControls();
    restSoon();
  });
  resizing.observe(canvas);

  model.on("change:frame", paint);
  paint();

  return () => {
    listening.abort();
    resizing.disconnect();
    clearTimeout(restTimer);
    clearTimeout(patienceTimer);
  };
}

export default { render };

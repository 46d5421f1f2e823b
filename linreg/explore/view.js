// Brings the still picture to life. `model` is the widget's, or the stand-in from page.js.

function render({ model, el }) {
  if (!el.firstChild) el.innerHTML = model.get("still");
  el.classList.add("linreg-view");
  const spec = model.get("spec");
  const store = {
    controls: spec.controls,
    get: () => model.get("state"),
    set(changes) {
      model.set("state", { ...store.get(), ...changes });
      model.save_changes();
    },
  };
  const picture = el.querySelector(".linreg-panels");
  const painters = spec.panels.map((panel, i) => painter(picture.children[i], panel, store));
  if (spec.turn) turnable(picture.firstElementChild, spec.turn, store);
  if (el.querySelector(".linreg-grip")) picture.setAttribute("role", "group");

  function redraw() {
    const values = run(spec.steps, store.get());
    for (const paint of painters) paint(values);
    const outputs = el.querySelectorAll(".linreg-readouts output");
    spec.readouts.forEach(([step, decimals], i) => (outputs[i].textContent = show(values[step], decimals)));
  }
  model.on("change:state", redraw);
  redraw();
}

// Swaps a panel's moving marks for a layer of its own, and returns the function that fills it.
function painter(svg, panel, store) {
  const [X, Y] = [scale(panel.x), scale(panel.y)];
  const [[left, right], [bottom, top]] = [panel.x.pixels, panel.y.pixels];
  const box = { x: left, y: top, width: right - left, height: bottom - top };
  const layer = element("svg", { ...box, viewBox: Object.values(box).join(" ") }, { overflow: "hidden" });
  const handles = panel.marks.filter((mark) => mark.kind === "handle");
  const rings = handles.map((mark) => grip(svg, mark, X, Y, store));
  for (const still of svg.querySelectorAll(".linreg-live")) still.remove();
  svg.append(layer, ...rings);
  return (values) => {
    layer.replaceChildren(...panel.marks.map((mark) => drawMark(mark, values, X, Y)));
    handles.forEach((mark, i) => {
      const [{ x, y }] = rows(mark, values, X, Y);
      const place = mark.controls.map((name) => show(store.get()[name], store.controls[name].decimals));
      rings[i].setAttribute("cx", x);
      rings[i].setAttribute("cy", y);
      rings[i].setAttribute("aria-label", `${mark.label}: ${place.join(", ")}. Move with the arrow keys.`);
    });
  };
}

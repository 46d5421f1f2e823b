// With no kernel: native inputs, and a stand-in for the widget model that runs the same view.

function start(root, data) {
  const { controls, buttons, steps } = data.spec;
  const form = root.querySelector("form");
  const listeners = [showControls];
  const model = {
    get: (key) => data[key],
    set(key, value) {
      data[key] = value;
      for (const listener of listeners) listener();
    },
    on: (_, listener) => listeners.push(listener),
    save_changes() {},
  };
  const update = (changes) => model.set("state", { ...data.state, ...changes });

  function showControls() {
    for (const [name, value] of Object.entries(data.state)) {
      const [input, output] = [name, `${name}_value`].map((key) => form.elements.namedItem(key));
      input.value = value;
      if (!output) continue;
      // A button can leave a slider between two steps, which takes more digits to show.
      const between = snap(value, controls[name]) !== value;
      output.textContent = controls[name].positions[value] ?? show(value, controls[name].decimals + 2 * between);
      input.setAttribute("aria-valuetext", output.textContent);
    }
  }

  form.addEventListener("input", ({ target }) => update({ [target.name]: Number(target.value) }));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.querySelectorAll("button").forEach((button, i) =>
    button.addEventListener("click", () => {
      const values = run(steps, data.state);
      const clip = (value, { low, high }) => Math.max(low, Math.min(high, value));
      const sets = Object.entries(buttons[i]);
      update(Object.fromEntries(sets.map(([name, step]) => [name, clip(values[step], controls[name])])));
    }),
  );
  for (const control of form.elements) control.disabled = false;
  render({ model, el: root.querySelector(".linreg-view") });
  showControls();
}

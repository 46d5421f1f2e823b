// Moves an explorer's controls once a frame, 120 times. Returns the median and the longest time in
// milliseconds from the input event until the browser has laid out and painted the frame.
async (figure) => {
  figure.scrollIntoView({ behavior: "instant" });
  await new Promise((done) => setTimeout(done, 300));
  const inputs = [...figure.querySelectorAll("input")];
  const times = [];
  for (let i = 0; i < 120; i++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    const input = inputs[i % inputs.length];
    if (input.type === "range") input.value = +input.min + ((i * 0.618) % 1) * (input.max - input.min);
    input.dispatchEvent(new Event("input", { bubbles: true }));
    // A message posted during a frame is delivered once that frame has been rendered.
    const { port1, port2 } = new MessageChannel();
    await new Promise((done) => ((port1.onmessage = done), port2.postMessage(null)));
    times.push(performance.now() - start);
  }
  times.sort((a, b) => a - b);
  return [times[60], times[119]];
}

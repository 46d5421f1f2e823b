// Runs Python off the page's thread. Receives {runtime, source}; sends {kind, text, fraction}.

const send = (kind, text = "", fraction = 0) => postMessage({ kind, text, fraction });

/** Report the bytes that arrive. Pyodide fetches its own files and has no hook for this. */
function watchDownloads(total) {
  const plainFetch = self.fetch;
  let received = 0;
  const count = async (reader) => {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      received += chunk.value.length;
      send("progress", `Loading Python (${Math.round(total / 1e6)} MB)…`, received / total);
    }
  };
  self.fetch = async (url) => {
    try {
      // Revalidate, because the book's wheel keeps its name from one edition to the next.
      const response = await plainFetch(url, { cache: "no-cache" });
      if (!response.ok) throw new Error(`${url} gave status ${response.status}`);
      await count(response.clone().body.getReader());
      return response;
    } catch (error) {
      // Pyodide would log this and wait for ever.
      send("unavailable", error.message);
      throw error;
    }
  };
  return () => (self.fetch = plainFetch);
}

async function start(runtime) {
  const response = await fetch(new URL("manifest.json", runtime), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
  const { wheels, bytes } = await response.json();
  const stopWatching = watchDownloads(bytes);
  const { loadPyodide } = await import(new URL("pyodide.js", runtime));
  const pyodide = await loadPyodide({ indexURL: runtime });
  const addresses = wheels.map((wheel) => new URL(wheel, runtime).href);
  await pyodide.loadPackage(addresses, { messageCallback() {} });
  stopWatching();
  return pyodide.pyimport("linreg.exercises.session").run;
}

let run;

onmessage = async ({ data }) => {
  try {
    run ??= await start(data.runtime);
  } catch (error) {
    send("unavailable", error.message);
    return;
  }
  send("running");
  try {
    run(data.source, send);
    send("done");
  } catch (error) {
    send("crashed", error.message);
  }
};

// The page's one Python worker: started by the first run, and replaced after a stop or a crash.
(() => {
  "use strict";

  const WORKER = new URL("worker.js", document.currentScript.src);
  const ENDINGS = ["done", "stopped", "unavailable", "crashed"];

  class Python {
    #runtime;
    #worker = null;
    #listener = null;

    constructor(runtime) {
      this.#runtime = runtime;
    }

    /** Run `source`, stopping any run in progress. `listener` gets each of the worker's messages. */
    run(source, listener) {
      this.stop();
      this.#listener = listener;
      this.#worker ??= this.#start();
      this.#worker.postMessage({ runtime: this.#runtime, source });
    }

    stop() {
      if (this.#listener) this.#receive({ kind: "stopped" });
    }

    #start() {
      const worker = new Worker(WORKER, { type: "module" });
      const receive = (message) => worker === this.#worker && this.#receive(message);
      worker.onmessage = ({ data }) => receive(data);
      worker.onerror = (event) => {
        event.preventDefault();
        receive({ kind: "unavailable", text: event.message ?? "" });
      };
      return worker;
    }

    #receive(message) {
      const listener = this.#listener;
      const ended = ENDINGS.includes(message.kind);
      if (ended) this.#listener = null;
      if (ended && message.kind !== "done") {
        // Interrupting Python in place needs HTTP headers that a static host may not send.
        this.#worker.terminate();
        this.#worker = null;
      }
      listener?.({ ...message, ended });
    }
  }

  (window.linregPractice ??= {}).Python = Python;
})();

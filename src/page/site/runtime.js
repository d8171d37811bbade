// The WebAssembly runtime, and the calls between it and the page. `platform/web/host.rs` is the other end.

import { decode, encode } from "./files.js";

const [DONE, FAILED] = [0, 1];

/** The runtime's answer to a request that it cannot grant. Any other error means that it has crashed. */
export class Refusal extends Error {}

export class Runtime {
  exports;
  /** Called once, if the runtime crashes. Nothing runs in it after that. */
  onCrash = () => {};
  #hasCrashed = false;
  #functions;
  #reply;
  #request;
  #outcome;

  /** `functions` are those that the runtime may call, besides those on `files`. `env` is miniquad's imports. */
  static async start(module, files, functions, env = {}) {
    const runtime = new Runtime();
    runtime.#functions = {
      stamp: (path) => files.stamp(path),
      list: (folder) => files.list(folder),
      read: (path) => files.read(path),
      countWrites: () => files.writes,
      request: () => runtime.#request,
      answer: (bytes) => void (runtime.#outcome = JSON.parse(decode(bytes))),
      refuse: (bytes) => void (runtime.#outcome = new Refusal(decode(bytes))),
      samples: (bytes) => void (runtime.#outcome = new Float32Array(bytes.buffer)),
      ...functions,
    };
    const page = {
      milliseconds: () => performance.now(),
      call_page: (...slices) => runtime.#serve(...slices),
      take_reply: (into) => runtime.#takeReply(into),
    };
    // The libraries import some things that Gloam never has them do.
    const unused = WebAssembly.Module.imports(module).map(({ name }) => [name, () => {}]);
    const instance = await WebAssembly.instantiate(module, { page, env: { ...Object.fromEntries(unused), ...env } });
    runtime.exports = instance.exports;
    runtime.call("main");
    return runtime;
  }

  call(name, ...numbers) {
    if (this.#hasCrashed) return undefined;
    try {
      return this.exports[name](...numbers);
    } catch (error) {
      this.#hasCrashed = true;
      return this.onCrash(error);
    }
  }

  /** `page/requests.rs` lists the requests. */
  ask(request) {
    // Half of a surrogate pair is no text to Rust.
    const wellFormed = (_, value) => (typeof value === "string" ? value.replace(/\p{Cs}/gu, "\ufffd") : value);
    [this.#request, this.#outcome] = [encode(JSON.stringify(request, wellFormed)), null];
    this.call("gloam_answer");
    if (this.#outcome instanceof Refusal) throw this.#outcome;
    return this.#outcome;
  }

  /** Left and right samples in turn. */
  mix(frames) {
    this.#outcome = null;
    this.call("gloam_mix", frames);
    return this.#outcome ?? new Float32Array(2 * frames);
  }

  /** A view, which lasts only until the runtime next runs. */
  bytesAt(address, length) {
    return new Uint8Array(this.exports.memory.buffer, address >>> 0, length);
  }

  #serve(call, callLength, bytes, bytesLength) {
    const [name, parameters] = JSON.parse(decode(this.bytesAt(call, callLength)));
    try {
      const result = this.#functions[name](...parameters, this.bytesAt(bytes, bytesLength).slice());
      this.#reply = [DONE, result instanceof Uint8Array ? result : encode(JSON.stringify(result ?? null))];
    } catch (error) {
      this.#reply = [FAILED, encode(error.message)];
    }
    return 1 + this.#reply[1].length;
  }

  #takeReply(address) {
    const [status, bytes] = this.#reply;
    const into = this.bytesAt(address, 1 + bytes.length);
    into[0] = status;
    into.set(bytes, 1);
  }
}

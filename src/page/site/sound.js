// Plays the mixer's samples, in short buffers that are queued a little ahead. A worklet would need HTTPS.

const SAMPLE_RATE = 48000;
const BUFFER_FRAMES = 1024;
/** Seconds of sound to keep queued. It grows each time that a slow frame lets the queue run dry. */
const [SHORTEST_LEAD, LONGEST_LEAD] = [0.06, 0.4];

export class Sound {
  #runtime;
  #context;
  #lead = SHORTEST_LEAD;
  /** In frames of sound, by the context's clock. */
  #queuedUntil = 0;
  #lastFeed = performance.now();
  #isMuted = false;

  constructor(runtime) {
    this.#runtime = runtime;
    // Browsers allow sound only after a key or a click.
    const unlock = () => {
      if (navigator.userActivation?.hasBeenActive === false || !window.AudioContext) return;
      this.#context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
      this.#playOrSuspend();
    };
    for (const type of ["keydown", "pointerdown", "pointerup"]) addEventListener(type, unlock, true);
    document.addEventListener("visibilitychange", () => this.#playOrSuspend());
    setInterval(() => document.hidden || this.feed(), 20);
  }

  setMuted(isMuted) {
    this.#isMuted = isMuted;
    this.#playOrSuspend();
  }

  #playOrSuspend() {
    if (this.#isMuted || document.hidden) this.#context?.suspend();
    else this.#context?.resume();
  }

  feed() {
    const seconds = Math.min((performance.now() - this.#lastFeed) / 1000, LONGEST_LEAD);
    this.#lastFeed = performance.now();
    if (this.#context?.state !== "running") {
      // Unheard, or else everything so far would be heard at once.
      this.#runtime.mix(Math.round(seconds * SAMPLE_RATE));
      return;
    }
    const now = Math.ceil(this.#context.currentTime * SAMPLE_RATE);
    this.#lead = Math.max(SHORTEST_LEAD, this.#lead * (1 - seconds / 20));
    if (this.#queuedUntil < now) {
      this.#lead = Math.min(LONGEST_LEAD, this.#lead * 1.5);
      this.#queuedUntil = now + BUFFER_FRAMES;
    }
    while (this.#queuedUntil < now + this.#lead * SAMPLE_RATE) this.#queue(this.#runtime.mix(BUFFER_FRAMES));
  }

  #queue(samples) {
    const buffer = this.#context.createBuffer(2, BUFFER_FRAMES, SAMPLE_RATE);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let frame = 0; frame < BUFFER_FRAMES; frame++) channel[frame] = samples[2 * frame + side];
    }
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#context.destination);
    source.start(this.#queuedUntil / SAMPLE_RATE);
    this.#queuedUntil += BUFFER_FRAMES;
  }
}

const PATIENCE = 20_000; // milliseconds without a byte, after which a download has failed
// Milliseconds to wait for word of a frame. A busy machine is slow to send it, and a hidden video never does.
const PAINTING = { seen: 4000, hidden: 800 };

/** A video that is fetched only when it is wanted, and can be fetched again. */
export class Film {
  /**
   * @param {HTMLVideoElement} video
   * @param {number} length the seconds that it must have
   * @param {() => void} onFailure
   */
  constructor(video, length, onFailure) {
    this.video = video;
    this.length = length;
    this.onFailure = onFailure;
    this.address = video.src;
    /** @type {Promise<void> | undefined} */
    this.loading = undefined;
    this.attempt = new AbortController();
    this.ready = false;
    this.frameWatch = 0;
    this.failures = 0;
    this.heard = 0; // when a byte last came
    video.addEventListener("progress", () => this.hear());
    video.addEventListener("error", () => this.ready && onFailure());
  }

  /** Whether the download has been silent for too long. */
  get dead() {
    return performance.now() - this.heard > PATIENCE;
  }

  hear() {
    this.heard = performance.now();
  }

  /** Drops what has been fetched, so that the next seek starts afresh. */
  forget(address = this.address) {
    this.attempt.abort();
    this.attempt = new AbortController();
    this.address = address;
    this.loading = undefined;
    this.ready = false;
    this.video.preload = "none";
    if (this.video.src.startsWith("blob:")) URL.revokeObjectURL(this.video.src);
    // A browser remembers how short a broken video was, unless its address changes.
    const asksAnew = this.failures > 0 && /^https?:[^?#]*$/.test(address);
    this.video.src = asksAnew ? `${address}?attempt=${this.failures + 1}` : address;
  }

  /**
   * Settles when the picture at this time is there.
   * @param {number} time
   */
  async seek(time) {
    const { video } = this;
    const { signal } = this.attempt;
    this.hear();
    this.loading ??= this.load(signal);
    await this.loading;
    signal.throwIfAborted();
    const painted = Math.abs(video.currentTime - time) > 0.001 ? this.leap(time) : undefined;
    await this.until(() => !video.seeking && video.readyState >= video.HAVE_CURRENT_DATA, signal);
    if (video.error || Math.abs(video.currentTime - time) > 0.5) throw new Error("the video stops short");
    const longest = document.hidden || !video.getClientRects().length ? PAINTING.hidden : PAINTING.seen;
    await Promise.race([painted, new Promise((wake) => setTimeout(wake, longest))]);
  }

  /**
   * A browser calls a seek done before its frame is on the screen. This settles when it is.
   * @param {number} time
   * @returns {Promise<void> | undefined}
   */
  leap(time) {
    const { video } = this;
    const near = Math.abs(video.currentTime - time) < 0.1; // it may be the same frame
    video.currentTime = time;
    if (near || !("requestVideoFrameCallback" in video)) return;
    video.cancelVideoFrameCallback(this.frameWatch);
    return new Promise((done) => {
      const watch = () => {
        this.frameWatch = video.requestVideoFrameCallback((_, { mediaTime }) =>
          Math.abs(mediaTime - time) <= 0.5 ? done() : watch(),
        );
      };
      watch();
    });
  }

  /** @param {AbortSignal} signal */
  async load(signal) {
    if (!(await this.canSeek(signal))) {
      // From a server without range requests, only a copy in memory can be sought.
      this.video.removeAttribute("src");
      this.video.load();
      this.video.src = URL.createObjectURL(await this.download(signal));
      if (!(await this.canSeek(signal))) throw new Error("not a video");
    }
    this.ready = true;
  }

  /** @param {AbortSignal} signal */
  async canSeek(signal) {
    const { video } = this;
    video.preload = "auto";
    video.load();
    await this.until(() => video.readyState >= video.HAVE_METADATA, signal);
    return !video.error && video.seekable.length > 0 && video.seekable.end(0) >= this.length;
  }

  /** @param {AbortSignal} signal */
  async download(signal) {
    const response = await fetch(this.address, { signal, cache: "no-cache" });
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    const reader = response.body.getReader();
    const pieces = [];
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      pieces.push(piece.value);
      this.hear();
    }
    return new Blob(pieces, { type: "video/mp4" });
  }

  /**
   * Or until the video fails.
   * @param {() => boolean} holds
   * @param {AbortSignal} signal
   */
  async until(holds, signal) {
    while (!holds() && !this.video.error) {
      const over = new AbortController();
      await new Promise((wake) => {
        for (const name of ["loadedmetadata", "loadeddata", "canplay", "seeked", "error", "emptied"]) {
          this.video.addEventListener(name, wake, { signal: over.signal });
        }
      });
      over.abort();
      signal.throwIfAborted();
    }
  }
}

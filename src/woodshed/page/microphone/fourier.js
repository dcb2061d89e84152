// The fast Fourier transform.

export class Fourier {
  real;
  imaginary;
  #cosines;
  #sines;
  #reversed;

  /** @param {number} size a power of two */
  constructor(size) {
    this.real = new Float64Array(size);
    this.imaginary = new Float64Array(size);
    this.#cosines = Float64Array.from({ length: size / 2 }, (_, step) => Math.cos((2 * Math.PI * step) / size));
    this.#sines = Float64Array.from({ length: size / 2 }, (_, step) => -Math.sin((2 * Math.PI * step) / size));
    const reversed = (this.#reversed = new Uint32Array(size));
    for (let at = 1; at < size; at++) reversed[at] = (reversed[at >> 1] >> 1) | (at & 1 ? size >> 1 : 0);
  }

  clear() {
    this.real.fill(0);
    this.imaginary.fill(0);
  }

  /** In place. */
  transform() {
    const { real, imaginary } = this, size = real.length, cosines = this.#cosines, sines = this.#sines;
    for (let at = 0; at < size; at++) {
      const other = this.#reversed[at], x = real[at], y = imaginary[at];
      if (other <= at) continue;
      real[at] = real[other];
      imaginary[at] = imaginary[other];
      real[other] = x;
      imaginary[other] = y;
    }
    for (let half = 1, stride = size / 2; half < size; half *= 2, stride /= 2) {
      for (let start = 0; start < size; start += 2 * half) {
        for (let low = start, turn = 0; low < start + half; low++, turn += stride) {
          const high = low + half;
          const x = real[high] * cosines[turn] - imaginary[high] * sines[turn];
          const y = real[high] * sines[turn] + imaginary[high] * cosines[turn];
          real[high] = real[low] - x;
          imaginary[high] = imaginary[low] - y;
          real[low] += x;
          imaginary[low] += y;
        }
      }
    }
  }
}

import { expose } from 'comlink';
import { Encoder } from 'modern-gif';

export class GifWriter {
  private readonly encoder: Encoder;

  constructor(width: number, height: number) {
    this.encoder = new Encoder({ width, height });
  }

  add(pixels: Uint8ClampedArray<ArrayBuffer>, milliseconds: number): Promise<void> {
    return this.encoder.encode({ data: pixels, delay: milliseconds });
  }

  finish(): Promise<Blob> {
    return this.encoder.flush('blob');
  }
}

expose(GifWriter);

import { gzipSync, unzipSync, type Unzipped } from 'fflate';
import { FormatError, quote } from './errors.ts';
import { checkFileSize } from './limits.ts';

const DIRECTORY_ENTRY = 0x02014b50;

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** fflate neither checks nor exposes a zip's checksums. They stand in the directory at its end. */
function listedChecksums(zip: Uint8Array, entries: number): Set<number> {
  const view = viewOf(zip);
  const checksums: number[] = [];
  for (let at = zip.length - 46; at >= 0 && checksums.length < entries; at--) {
    if (view.getUint32(at, true) === DIRECTORY_ENTRY) checksums.push(view.getUint32(at + 16, true));
  }
  return new Set(checksums);
}

/** A gzip stream ends in the same CRC-32, followed by the length. */
function checksum(bytes: Uint8Array): number {
  const stream = gzipSync(bytes, { level: 0 });
  return viewOf(stream).getUint32(stream.length - 8, true);
}

/** Unzips within the size limit. fflate stops at the size that a member declares, so one that lies gains nothing. */
export function unzip(zip: Uint8Array): Unzipped {
  let [entries, bytes] = [0, 0];
  try {
    unzipSync(zip, {
      filter({ size, originalSize }) {
        entries++;
        checkFileSize((bytes += Math.max(size, originalSize)), 'Unzipped, the file is at least');
        return false;
      },
    });
    const members = unzipSync(zip);
    const listed = listedChecksums(zip, entries);
    const damaged = Object.keys(members).find((name) => !listed.has(checksum(members[name])));
    if (damaged) throw new FormatError(`The zip archive is damaged: ${quote(damaged)} fails its checksum.`);
    return members;
  } catch (error) {
    if (error instanceof FormatError) throw error;
    throw new FormatError(`The zip archive is damaged, encrypted or cut off (${(error as Error).message}).`);
  }
}

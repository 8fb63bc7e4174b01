// Writes a quad of `output`, and leaves what lies past the length as it was.
fn storeWords(quad: u32, words: vec4u) {
  if (quad * 4u + 4u <= liveLength()) {
    output[quad] = words;
  } else if (quad * 4u < liveLength()) {
    output[quad] = select(output[quad], words, liveInQuad(quad));
  }
}

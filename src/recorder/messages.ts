const QUOTED_LINE = /^\s*(\d+ │|┌─)/;
const CLUTTER = /^Shader (.* )?(parsing|validation) error:|naga::ir::.*|^\s*=|[│╭╰─·]|\^+/g;

/**
 * A compiler's message as one line. Firefox draws the text into its messages, under line numbers that
 * count the prelude too.
 */
export function plainMessage(message: string): string {
  if (!message.includes('┌─')) return message.trim();
  return message
    .split('\n')
    .filter((line) => !QUOTED_LINE.test(line))
    .map((line) => line.replace(CLUTTER, '').trim())
    .filter(Boolean)
    .join('; ');
}

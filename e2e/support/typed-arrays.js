// WebDriver BiDi carries no typed arrays, so they cross as lists with the name of their type.

function mapParts(value, each) {
  if (Array.isArray(value)) return value.map(each);
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, each(part)]));
}

export function pack(value) {
  if (!ArrayBuffer.isView(value)) return mapParts(value, pack);
  return { typedArray: value.constructor.name, numbers: [...value] };
}

export function unpack(value) {
  return value?.typedArray ? globalThis[value.typedArray].from(value.numbers) : mapParts(value, unpack);
}

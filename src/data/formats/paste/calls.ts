// The functions and types that may stand around a list without changing its values.

const scalarType = String.raw`(?:u?int|float|bool|half|single|double|long|logical|[iuf](?=\d))\d*(?:_t|_)?`;
const named = (names: string) => new RegExp(String.raw`^(?:\w+(?:\.|::))*(?:${names})(?:<.*>)?$`, 'i');
// A call is read only if it is known to list its arguments: range(5) and zeros(3) do not.
export const listsArguments = named(
  String.raw`c|list|array|of|asList|\w*(?:List|Array)Of|(?:make_)?(?:[iu]?vec|float|double|half|u?int)[234][fiuh]?`,
);
/** float32(1.5) */
export const convertsScalar = named(`${scalarType}|tensor|static_cast`);
/** array([1, 2], dtype=int32) */
export const wrapsList = named(
  String.raw`${scalarType}|(?!nd)\w*array|\w*tensor|from|matrix|series|constant|tuple|vector|integer|numeric`,
);
/** (float)1.5 */
export const cast = new RegExp(String.raw`\((?:unsigned\s+)?${scalarType}\)\s*(?=[-\d.])`, 'y');

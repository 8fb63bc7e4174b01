import { count } from '../../element.ts';
import { isNumber } from '../cell.ts';
import { FormatError, quote, type Reading } from '../errors.ts';
import { isObject, toCell, type JsonObject } from '../table/json.ts';
import type { Graph } from '../types.ts';
import { readEdgeList } from './edge-list.ts';
import { Edges, pickWeight, sourceName, targetName, unweighted } from './edges.ts';

/** Cytoscape keeps an item's properties under "data", Graphology under "attributes". */
function properties(item: unknown): JsonObject {
  if (Array.isArray(item)) {
    return {
      source: item[0],
      target: item[1],
      ...(isObject(item[2]) ? item[2] : item.length > 2 && { weight: item[2] }),
    };
  }
  if (!isObject(item)) return { id: item };
  return { ...item, ...[item.data, item.attributes].find(isObject) };
}

const identity = (node: JsonObject) => node.id ?? node.key ?? node.name ?? node.label;

/** d3 replaces a link's ends with the nodes themselves. */
function endOf(link: JsonObject, role: RegExp, index: number): unknown {
  const end = link[Object.keys(link).find((key) => role.test(key)) ?? ''];
  if (end === undefined || end === null) {
    throw new FormatError(`Link ${count(index + 1)} has no ${role === sourceName ? 'source' : 'target'}.`);
  }
  return isObject(end) ? (identity(end) ?? end.index) : end;
}

/** Reads the JSON of d3, NetworkX and their kin, or a bare array of edges. */
export function readNodeLink(root: unknown, reading: Reading): Graph {
  const graph = isObject(root)
    ? ([root, root.elements, root.graph].find(
        (part) => isObject(part) && (part.links ?? part.edges),
      ) as JsonObject)
    : { links: root };
  const listed = graph?.links ?? graph?.edges;
  if (!Array.isArray(listed)) throw new FormatError('The JSON has no array named “links” or “edges”.');
  const links = listed.map(properties);
  const ends = links.map((link, index) => [endOf(link, sourceName, index), endOf(link, targetName, index)]);
  const keys = new Set(
    links.flatMap((link) =>
      Object.keys(link).filter((key) => isNumber(toCell(link[key])) || /^weight$/i.test(key)),
    ),
  );
  const weightKey = pickWeight(
    [...keys].filter((key) => !sourceName.test(key) && !targetName.test(key)),
    reading,
  );
  const weightOf = (index: number) => (weightKey === undefined ? 1 : toCell(links[index][weightKey]));

  const nodes = (graph.nodes ?? graph.vertices) as unknown;
  if (!Array.isArray(nodes)) {
    const header = { cells: ['source', 'target', 'weight'].slice(0, weightKey ? 3 : 2), line: 0 };
    const rows = ends.map((pair, i) => ({
      cells: [...pair.map(toCell), ...(weightKey ? [weightOf(i)] : [])],
      line: i + 1,
    }));
    return readEdgeList(() => [header, ...rows], { comma: reading.comma }, 'link');
  }

  const vertices = nodes.map(properties);
  const keyOf = (id: unknown) => String(toCell(Array.isArray(id) ? id.map(toCell).join(', ') : id));
  const byId = new Map(vertices.map((node, index) => [keyOf(identity(node) ?? index), index]));
  const isPosition = (end: unknown) =>
    Number.isInteger(end) && Number(end) >= 0 && Number(end) < nodes.length;
  const hasNumberIds = vertices.some((node) => typeof (node.id ?? node.key) === 'number');
  const areIds = ends.flat().every((end) => byId.has(keyOf(end)));
  const hasIds = vertices.some((node) => (node.id ?? node.key) !== undefined);
  const byPosition = ends.flat().every(isPosition) && !(hasIds && areIds) && !hasNumberIds;
  if (!byPosition && byId.size < nodes.length) {
    const twice = vertices.find((node, index) => byId.get(keyOf(identity(node) ?? index)) !== index)!;
    throw new FormatError(`Two nodes are called ${quote(keyOf(identity(twice)))}.`);
  }

  const edges = new Edges('link');
  const isKnown = (end: unknown) => byId.has(keyOf(end)) || (!hasIds && isPosition(end));
  ends.forEach((pair, index) => {
    const stranger = byPosition ? undefined : pair.find((end) => !isKnown(end));
    if (stranger !== undefined) {
      throw new FormatError(
        `Link ${count(index + 1)} names ${quote(keyOf(stranger))}, which is not among the nodes.`,
      );
    }
    const [from, to] = pair.map((end) => (byPosition ? Number(end) : (byId.get(keyOf(end)) ?? Number(end))));
    edges.add(from, to, weightOf(index), index + 1);
  });
  const names = vertices.map((node, index) => keyOf(node.name ?? node.label ?? identity(node) ?? index));
  const notes = weightKey === undefined && links.length > 0 ? [unweighted] : [];
  return edges.finish({ vertices: nodes.length, base: 0, names, notes }, reading);
}

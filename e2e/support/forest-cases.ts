/** Published results, each with its source. An edge is from, to and weight. */
export const PUBLISHED = [
  {
    id: 'networkx-base',
    source:
      'networkx/networkx 3.6.1 networkx/algorithms/tree/tests/test_mst.py test_minimum_edges (weight and count added up from the tree the source lists)',
    vertices: 7,
    edges: [
      [0, 1, 7],
      [0, 3, 5],
      [1, 2, 8],
      [1, 3, 9],
      [1, 4, 7],
      [2, 4, 5],
      [3, 4, 15],
      [3, 5, 6],
      [4, 5, 8],
      [4, 6, 9],
      [5, 6, 11],
    ],
    weight: 39,
    edgeCount: 6,
  },
  {
    id: 'networkx-isolated',
    source:
      'networkx/networkx 3.6.1 networkx/algorithms/tree/tests/test_mst.py test_isolated_node (weight and count added up from the tree the source lists)',
    vertices: 8,
    edges: [
      [1, 2, 7],
      [1, 4, 5],
      [2, 3, 8],
      [2, 4, 9],
      [2, 5, 7],
      [3, 5, 5],
      [4, 5, 15],
      [4, 6, 6],
      [5, 6, 8],
      [5, 7, 9],
      [6, 7, 11],
    ],
    weight: 39,
    edgeCount: 6,
  },
  {
    id: 'networkx-disconnected',
    source:
      'networkx/networkx 3.6.1 networkx/algorithms/tree/tests/test_mst.py test_disconnected (weight and count added up from the tree the source lists)',
    vertices: 4,
    edges: [
      [0, 1, 1],
      [2, 3, 2],
    ],
    weight: 3,
    edgeCount: 2,
  },
  {
    id: 'networkx-empty',
    source: 'networkx/networkx 3.6.1 networkx/algorithms/tree/tests/test_mst.py test_empty_graph',
    vertices: 3,
    edges: [],
    weight: 0,
    edgeCount: 0,
  },
  {
    id: 'networkx-distance',
    source:
      'networkx/networkx 3.6.1 networkx/algorithms/tree/tests/test_mst.py test_weight_attribute (weight and count added up from the tree the source lists)',
    vertices: 4,
    edges: [
      [0, 1, 7],
      [0, 2, 1],
      [1, 2, 1],
    ],
    weight: 2,
    edgeCount: 2,
  },
  {
    id: 'scipy-doc',
    source:
      'scipy/scipy 1.17.1 minimum_spanning_tree docstring (weight and count added up from the tree the source lists)',
    vertices: 4,
    edges: [
      [0, 1, 8],
      [0, 3, 3],
      [1, 2, 2],
      [1, 3, 5],
      [2, 3, 6],
    ],
    weight: 10,
    edgeCount: 3,
  },
  {
    id: 'algs4-tinyEWG',
    source:
      'weight: kevin-wayne/algs4 src/main/java/edu/princeton/cs/algs4/KruskalMST.java; edges: youngzhu/algs4-go graphs/mst/testdata; edgeCount = V-1',
    vertices: 8,
    edges: [
      [4, 5, 0.35],
      [4, 7, 0.37],
      [5, 7, 0.28],
      [0, 7, 0.16],
      [1, 5, 0.32],
      [0, 4, 0.38],
      [2, 3, 0.17],
      [1, 7, 0.19],
      [0, 2, 0.26],
      [1, 2, 0.36],
      [1, 3, 0.29],
      [2, 7, 0.34],
      [6, 2, 0.4],
      [3, 6, 0.52],
      [6, 0, 0.58],
      [6, 4, 0.93],
    ],
    weight: 1.81,
    edgeCount: 7,
  },
];

export function graphOf(vertices, edges, Weights = Float32Array) {
  const column = (place) => edges.map((edge) => edge[place]);
  const [from, to] = [Uint32Array.from(column(0)), Uint32Array.from(column(1))];
  return { vertices, from, to, weights: Weights.from(column(2)) };
}

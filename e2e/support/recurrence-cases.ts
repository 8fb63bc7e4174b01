/** Published results, each with its source. */
export const PUBLISHED = [
  {
    id: 'scipy-lfilter-iir',
    source:
      'scipy/scipy 1.17.1 scipy/signal/tests/test_signaltools.py test_rank_1_IIR (a, b, x0 derived from the filter; outputs as published)',
    a: [0, 2, 2, 2, 2, 2],
    b: [1, 1, 1, 1, 1, 1],
    x0: [0],
    expected: [0, 2, 4, 6, 8, 10],
  },
  {
    id: 'scipy-lfilter-negative-b',
    source:
      'scipy/scipy 1.17.1 scipy/signal/tests/test_signaltools.py test_rank_2_IIR_axis_1 row 3 (a, b, x0 derived from the filter; outputs as published)',
    a: [18, 2, 2],
    b: [-1, -1, -1],
    x0: [0],
    expected: [18, -16, 18],
  },
  {
    id: 'scipy-lfilter-column',
    source:
      'scipy/scipy 1.17.1 scipy/signal/tests/test_signaltools.py test_rank_2_IIR_axis_0 column 2 (a, b, x0 derived from the filter; outputs as published)',
    a: [4, 6, 6, 6],
    b: [-1, -1, -1, -1],
    x0: [0],
    expected: [4, 2, 4, 2],
  },
  {
    id: 'scipy-lfilter-initial',
    source:
      'scipy/scipy 1.17.1 scipy/signal/tests/test_signaltools.py test_rank_2_IIR_axis_0_init_cond row 1 (a, b, x0 derived from the filter; outputs as published)',
    a: [6, 2, 2],
    b: [-1, -1, -1],
    x0: [-1],
    expected: [7, -5, 7],
  },
  {
    id: 'ilo-ewm',
    source: 'docs.rs ilo 26.5.0 examples/ewm.ilo (alpha 0.5; a = alpha*x, x0 = first sample)',
    a: [0.5, 1, 1.5, 2, 2.5],
    b: [0.5, 0.5, 0.5, 0.5, 0.5],
    x0: [1],
    expected: [1, 1.5, 2.25, 3.125, 4.0625],
  },
];

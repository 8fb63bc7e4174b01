/** Corners of valid WGSL, each as [statements, declarations]. The statements see the thread `t`, and change `r`. */
export const IDIOMS = [
  ['let größe = t; let _x = 2u; let 数 = größe * _x; r = 数;'],
  ['/* a /* nested */ comment < */ r = t /* > */ + 1; // array<'],
  ['var v: vec2<u32>= vec2(t); let w: array<vec2<u32>,2>= array(v, v); r = w[1].y;'],
  ['let a = array<u32, (8 >> 1)>(1, 2, 3, 4); var b: array<u32, 1 << 2>; b = a; r = b[t % 4];'],
  ['r = select(0u, 1u, t<3) + select(t, 2u, t>1) + u32(t<2 || t>5) + u32(t<2 && t>0);'],
  ['let vec2 = t; let array = 3u; r = u32(vec2 < array);'],
  ['let my_array = t; let covar = 2u; r = u32(my_array < covar) + u32(covar<t);'],
  ['r = u32(Bounds(t, 2).ptr < 3) + u32(Bounds(t, 2).vec2 <t);', 'struct Bounds { ptr: u32, vec2: u32 }'],
  ['let texture_width = t; r = u32(texture_width < 4);'],
  ['var a: array /* of four */ <u32, 4>; a[1] = t; r = a[1];'],
  ['var v = vec3<i32,>(1, 2, 3,); r = u32(v[t % 3] - -1 - - -2);'],
  ['r = u32(1e1 + 1.e1 + .1e2 + 0x1p2 + 0X1.8P1 + 2f + 1E+1f) + 0xFu + u32(0x1Fi) + t;'],
  ['r = u32(-1i) + bitcast<u32>(-1) + bitcast<u32>(1.0) + (0xFFFFFFFFu >> t) * 0u;'],
  ['r = u32(f32(t) < 3.402823e38) + u32(f32(t) > -3.4e+38f);'],
  ['r = u32(f32(t) < 3.402823466e+38);'],
  ['const BIG = 1 << 40; r = (BIG >> 38) + t + (4294967296 - 1);'],
  ['r = u32(max(1, 2.5) * f32(t)) + u32(abs(-3)) + min(t, 3) + u32(pow(2, 3)) + countOneBits(7u);'],
  ['r = firstLeadingBit(16u) + u32(firstLeadingBit(16)) + (1u << firstLeadingBit(t + 1u));'],
  ['r = t + (1 << 3) + u32(1 << t); let mask = u32((1 << t) - 1); r &= mask;'],
  ['let zero = 0u; r = t / zero + t % zero + (t << (zero + 33));'],
  ['for (;;) { r++; if r > t { break; } } for (var i = 0; ; i++) { if i == 2 { break; } r++; } ;;'],
  ['var i = 0u; for (bump(&i); i < 5; bump(&i)) { r += i; }', 'fn bump(p: ptr<function, u32>) { *p += 1; }'],
  ['for (let n = t; r < n;) { r++; } for (const k = 2u; r < 9; r += k) {} for (_ = t; false;) {}'],
  ['var i = t; (i)++; (*&i) += 2; *(&i) *= 3; let p = &i; let q = p; (*q)--; r = i;'],
  ['loop { if FAST { r = t; break; } let k = 1u; continuing { r += k; } }', 'const FAST = true;'],
  ['r = early(t);', 'fn early(x: u32) -> u32 { if 2 > 1 { return x; } { return 0; } }'],
  ['if t > 100 { r = 1; } else if t > 3 { r = 2; } else if (t > 1) { r = 3; } else { { r = 4; } }'],
  [
    'switch t { default: {} } switch 2 { case 2 { r = t; } default {} } switch t { case 1u, default { r++; } }',
  ],
  [
    'const_assert(2 < 3); const_assert 1 < 2 && 3 > 2; const TABLE = array(array(1u, 2), array(3, 4)); r = TABLE[t % 2][t / 4];',
  ],
  [
    '@diagnostic(off, derivative_uniformity) if t > 1 { r = 2; } @diagnostic(off, derivative_uniformity) { r++; }',
  ],
  ['r = twice(&r) + t;', 'alias Cell = ptr<function, u32>; fn twice(p: Cell) -> u32 { return *p * 2; }'],
  ['var x = t; let p: ptr<function, u32> = &x; *p += 1; r = x;'],
  ['let b = vec2(t > 1, t > 4); r = u32(all(!b)) + u32(any(b & b.yx)) + vec2u(b | !b).x + u32(all(t > 2));'],
  [
    'var v = vec4u(1); v <<= vec4(t); v += 1; v %= vec4(5, 6, 7, 8); v = 100 / (v + 1); r = v.a + v.rg.y + (~v).z;',
  ],
  ['r = pack4xU8(vec4(t, 1, 2, 300)) + unpack4xU8(data[t]).y + dot4U8Packed(data[t], 0x01010101);'],
  [
    'r = pack4xI8(vec4(i32(t), -1, 2, 300)) + u32(unpack4xI8(data[t]).w + dot4I8Packed(data[t], 0x01ff0101));',
  ],
  ['r = pack4x8unorm(vec4(f32(t) / 255, 1, 2, -1)) + u32(round(unpack4x8unorm(data[t]).z * 255));'],
  [
    'r = Outer().inner.cells[1] + Outer(Inner(array(t, 2)), true).inner.cells[t % 2];',
    'struct Outer { inner: Inner, on: bool } struct Inner { cells: array<u32, 2> }',
  ],
  [
    'r = total(pair(t)) + pair(t)[1];',
    'fn pair(x: u32) -> array<u32, 2> { return array(x, x + 1); } fn total(a: array<u32, 2>) -> u32 { return a[0] + a[1]; }',
  ],
  [
    'r = step(t, 1) + length(t);',
    'fn step(a: u32, b: u32) -> u32 { return a + b; } fn length(a: u32) -> u32 { return a; }',
  ],
  [
    'r = HALF + t + u32(ON);',
    'override WHOLE = 8u; override HALF = WHOLE / 2; override ON: bool = true; override UNUSED: f32;',
  ],
  [
    'r = t;',
    'fn unused() -> f32 { return mat2x2f()[0].x; } @fragment fn shade() -> @location(0) vec4f { return vec4f(); }',
  ],
  ['var<function> x: u32 = t; var y = 1; var z = 1.5; y += i32(z); r = x + u32(y);'],
  [
    'r = u32(i32(t) / -2) + u32(-7 % i32(t + 1)) + u32(-f32(t)) + u32(i32(-2.7)) + u32(bool(t)) + u32(f32(true));',
  ],
  ['let tiny = 1e-45f; let v = vec2f(1, 2) * f32(t); r = u32(v.y + tiny);'],
  [
    'if SIZE > 8 { few[3] = 7; r = few[min(t, SIZE - 9)]; } else { r = t; }',
    'const SIZE = 12u; var<private> few: array<u32, SIZE>;',
  ],
  ['let data = &data; r = data[t] + arrayLength(data);'],
  ['r = u32((t < 4) == true); r += u32(!(t<2)&&!(t>=6));'],
  ['r = t*2+1-t/2%3*4; r += u32(-vec2(i32(t)).x * -2);'],
  [
    'var a = array<u32, 3>(); var i = 0u; a[bump2(&i)] = bump2(&i) + t; r = a[1] + i;',
    'fn bump2(p: ptr<function, u32>) -> u32 { *p += 1; return *p; }',
  ],
  ['let v = vec2(1, 2.5) * vec2(f32(t)); let w = vec3(vec2(1, 2), t); r = u32(v.y) + w.y + vec3()[1];'],
  ['r = u32(clamp(f32(t), 1, 3)) + clamp(vec2(t), vec2(1), vec2(3)).x + u32(mix(0, 8, f32(t) / 8));'],
  [
    'r = pack4xU8Clamp(vec4(t * 50)) ^ pack4xI8Clamp(vec4(-40, 40, 1, 0) * i32(t)) ^ pack4x8snorm(vec4(f32(t) / 3 - 1));',
  ],
  [
    'r = pack2x16unorm(unpack2x16unorm(data[t])) + pack2x16snorm(unpack2x16snorm(data[t]).yx) + pack4x8snorm(unpack4x8snorm(data[t]));',
  ],
  ['for (var i = 0u; i < 2; i++) { let i = i + t; r += i; }'],
  [
    'atomicStore(&c, 3); let a = atomicLoad(&c); let b = atomicLoad(&c); r = a + b;',
    'var<workgroup> c: atomic<u32>;',
  ],
  [
    'var i = 0u; while (true) { w[t] += i; workgroupBarrier(); i++; if i == 3 { break; } } r = w[7 - t];',
    'var<workgroup> w: array<u32, 8>;',
  ],
  [
    'switch g.x { case 0 { workgroupBarrier(); r = 1; } default { return; } }',
    'var<workgroup> w: array<u32, 8>;',
  ],
  [
    'if g.x == 0 && sync() { r = 2; } workgroupBarrier();',
    'fn sync() -> bool { workgroupBarrier(); return true; }',
  ],
  [
    'for (var i = 0u; i < count(3); i++) { workgroupBarrier(); r++; }',
    'fn count(x: u32) -> u32 { var i = 0u; loop { if i == x { return i; } i++; } }',
  ],
  [
    'var k = 1u; dbl(&k); while k > 0 { workgroupBarrier(); k--; r++; }',
    'fn dbl(p: ptr<function,u32>) { *p *= 2; }',
  ],
  ['var sizes = array(1u, 2u); for (var i = 0u; i < sizes[g.x]; i++) { workgroupBarrier(); r++; }'],
  [
    'var k = 0u; k = pick(2, t); for (var i = 0u; i < k; i++) { workgroupBarrier(); r++; }',
    'fn pick(a: u32, b: u32) -> u32 { for (var j = 0u; j < b; j++) {} return a; }',
  ],
  [
    'var k = 2u; var o = 0u; both(&k, &o, t); for (var i = 0u; i < k; i++) { workgroupBarrier(); r += o; }',
    'fn both(a: ptr<function,u32>, b: ptr<function,u32>, t: u32) { *a += 1; for (var j = 0u; j < t; j++) { *b += 1; } }',
  ],
  ['loop { workgroupBarrier(); r++; var stop = true; continuing { workgroupBarrier(); break if stop; } }'],
  ['let m = -2147483648; r = u32(m / -1 + i32(t)) + u32(abs(m)) + u32(-m);'],
  [
    'p.y += t; r = p.y + q.v.x + u32(on);',
    'var<private> p = vec2u(1, 2); struct Q { v: vec2u } var<private> q = Q(vec2(5)); var<private> on = true;',
  ],
  ['r = f(0) + f(40);', 'fn f(k: u32) -> u32 { return 8 / k + (1u << k); }'],
  [
    'var a = array(vec2u(1), vec2u(2)); inc(&a[t % 2]); r = a[0].x;',
    'fn inc(p: ptr<function, vec2u>) { p.x += 5; }',
  ],
  [
    'w[t] = t; inc(&w[t]); add(&c); workgroupBarrier(); r = w[7-t] + atomicLoad(&c);',
    'var<workgroup> w: array<u32, 8>; var<workgroup> c: atomic<u32>; fn inc(p: ptr<workgroup, u32>) { *p += 5; } fn add(p: ptr<workgroup, atomic<u32>>) { atomicAdd(p, 1); }',
  ],
  [
    'let x = atomicCompareExchangeWeak(&counter, 5, 6).old_value; var y = atomicCompareExchangeWeak(&counter, 5, 6); y.old_value += 2; r = x + y.old_value;',
  ],
];

// Float and vector built-ins. Results are rounded, since GPUs may differ in the last bits.
fn rounded(value: f32) -> u32 { return u32(i32(floor(value * 64 + 0.37))); }

@compute @workgroup_size(4)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let row = id.x * 16;
  out[row] = rounded(sqrt(f32(id.x + 1)) + pow(f32(id.x) + 0.5, 1.5) + inverseSqrt(f32(id.x + 2)));
  out[row + 1] = rounded(exp(f32(id.x) / 8) + log(f32(id.x + 1)) + exp2(f32(id.x)) + log2(f32(id.x + 1)));
  out[row + 2] = rounded(sin(f32(id.x) / 4) + cos(radians(f32(id.x))) + atan2(f32(id.x + 1), 2) + tanh(f32(id.x)));
  out[row + 3] = rounded(length(vec3(f32(id.x), 1, 2)) + distance(vec2(f32(id.x)), vec2(1, 2)));
  out[row + 4] = rounded(dot(cross(vec3(1, 2, f32(id.x)), vec3(3, 5, 7)), vec3(1, 10, 100)));
  out[row + 5] = rounded(normalize(vec2(f32(id.x), 3)).x + mix(vec2(1, 2), vec2f(9), f32(id.x) / 8).y);
  out[row + 6] = rounded(smoothstep(0, 8, f32(id.x)) + fract(f32(id.x) / -4) + ldexp(1.5, i32(id.x) - 2));
  out[row + 7] = rounded(fma(f32(id.x), 0.5, 1) + step(3, f32(id.x)) + saturate(f32(id.x) / 4) + (f32(id.x) - 4.5) % 2);
  let v = vec4(id.xy, data[id.x], 7) * 3 + vec4u(vec4(-1.5, 2.5, 3e10, f32(id.x)));
  let picked = select(v, v.wzyx, v > vec4(9));
  out[row + 8] = dot(picked, vec4(1, 3, 5, 7)) + u32(any(v == vec4(2))) + 2 * u32(all(vec4<bool>(v)));
  out[row + 9] = bitcast<vec2u>(vec2(-0x1.fffffep127, f32(data[id.x])))[id.x % 2] ^ u32(-2147483648 + i32(id.x));
}

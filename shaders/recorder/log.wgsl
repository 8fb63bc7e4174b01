// The log begins with where each thread's slice starts, and where the last one ends.
// A slice holds the count of words logged, the loop that ran out of turns, the words, and one spare word.
@group(0) @binding(0) var<storage, read_write> log_words: array<u32>;

// An extra is a thread past the kernel's own workgroup size. It only keeps the barriers company.
var<private> is_extra: bool;
var<private> slice_start: u32;
var<private> slice_spare: u32;
var<private> next_word: u32;
var<private> stuck_loop: u32 = 0xffffffffu;

fn open_slice(thread: u32) {
  slice_start = log_words[thread];
  slice_spare = log_words[thread + 1u] - 1u;
  next_word = slice_start + 2u;
}

// Each extra logs into a word of its own behind the last slice, and nothing reads it.
fn open_bin(threads: u32, extra: u32) {
  slice_spare = log_words[threads] + extra;
  next_word = slice_spare;
}

// A full slice keeps counting, so that the next run knows what it needs. There is no branch here:
// one would slow the compiler down at every place that logs.
fn log_word(word: u32) {
  log_words[min(next_word, slice_spare)] = word;
  next_word += 1u;
}

fn close_slice() {
  log_words[slice_start] = next_word - slice_start - 2u;
  log_words[slice_start + 1u] = stuck_loop;
}

// `turns` is the budget of every loop. Worked out from sizes alone, it keeps control flow uniform.
@compute @workgroup_size(LAUNCHED)
fn main(@builtin(local_invocation_index) launched: u32,
        @builtin(workgroup_id) group: vec3u,
        @builtin(num_workgroups) groups: vec3u) {
  let shape = workgroup_shape();
  let size = shape.x * shape.y * shape.z;
  let threads = groups.x * groups.y * groups.z * size;
  let group_index = (group.z * groups.y + group.y) * groups.x + group.x;
  is_extra = launched >= size;
  if is_extra {
    open_bin(threads, group_index * (LAUNCHED - size) + launched - size);
  } else {
    open_slice(group_index * size + launched);
  }

  let index = select(launched, 0u, is_extra);
  let local = vec3u(index % shape.x, index / shape.x % shape.y, index / (shape.x * shape.y));
  run_entry(index, local, group * shape + local, group, groups, min(THREAD_TURNS, DISPATCH_TURNS / threads));
  if !is_extra { close_slice(); }
}

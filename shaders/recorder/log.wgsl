// The log begins with where each thread's slice starts, and where the last one ends.
// A slice holds the count of words logged, the loop that ran out of turns, the words, and one spare word.
@group(0) @binding(0) var<storage, read_write> log_words: array<u32>;

var<private> slice_start: u32;
var<private> slice_spare: u32;
var<private> next_word: u32;
var<private> stuck_loop: u32 = 0xffffffffu;

fn open_slice(thread: u32) {
  slice_start = log_words[thread];
  slice_spare = log_words[thread + 1u] - 1u;
  next_word = slice_start + 2u;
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

// `turns` is the budget of every loop. Worked out from num_workgroups alone, it keeps control flow uniform.
@compute @workgroup_size(SIZE_X, SIZE_Y, SIZE_Z)
fn main(@builtin(local_invocation_index) index: u32,
        @builtin(local_invocation_id) local: vec3u,
        @builtin(global_invocation_id) global: vec3u,
        @builtin(workgroup_id) group: vec3u,
        @builtin(num_workgroups) groups: vec3u) {
  let size = SIZE_X * SIZE_Y * SIZE_Z;
  open_slice(((group.z * groups.y + group.y) * groups.x + group.x) * size + index);
  let turns = min(THREAD_TURNS, DISPATCH_TURNS / (groups.x * groups.y * groups.z * size));
  run_entry(index, local, global, group, groups, turns);
  close_slice();
}

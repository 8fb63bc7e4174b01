// Helper functions, pointers, early returns and shadowed names.
alias Word = u32;
override SHIFT = 2u;
const PRIMES = array(2, 3, 5, LAST);
const LAST = 7;
var<private> own: array<Word, 4>;

fn swap(a: ptr<function, u32>, b: ptr<function, u32>) {
  let old = *a;
  *a = *b;
  *b = old;
}

fn add_to(sum: ptr<function, u32>, amount: u32) -> u32 {
  var spent = amount;
  swap(sum, &spent);
  *sum += spent;
  return *sum;
}

fn fill(cells: ptr<private, array<Word, 4>>, first: u32) {
  for (var i = 0u; i < 4; i++) { (*cells)[i] = data[first + i]; }
}

fn sort_three(cells: ptr<function, array<u32, 3>>) {
  for (var i = 1; i < 3; i++) {
    for (var j = i; j > 0 && (*cells)[j - 1] > (*cells)[j]; j--) {
      let larger = (*cells)[j - 1];
      (*cells)[j - 1] = (*cells)[j];
      (*cells)[j] = larger;
    }
  }
}

fn first_odd(start: u32) -> u32 {
  var i = start;
  loop {
    if i == 63 || data[i] % 2 == 1 { return i; }
    i++;
  }
}

fn log_word(main: u32) -> u32 { return main >> SHIFT; }

@compute @workgroup_size(4)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let row = id.x * 16;
  var a = data[id.x];
  var b = 3u;
  swap(&a, &b);
  out[row] = a + add_to(&a, 10) + a;
  fill(&own, id.x);
  var three = array(own[0], own[3], b);
  sort_three(&three);
  let cell = &out[row + 1];
  *cell = three[1] + u32(PRIMES[id.x % 4]);
  out[row + 2] = first_odd(first_odd(id.x) / 2) + log_word(b);
  {
    let data = data[id.x + 1];
    let min = min(data, 1000u);
    var row = row + 3;
    { let row = row + 1; out[row] = min; }
    out[row] = data;
  }
  if id.x % 3 == 0 { return; }
  out[row + 5] = min(data[0], data[1]);
}

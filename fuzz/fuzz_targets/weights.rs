#![no_main]

use hensoku::fuzzing::WEIGHTS;

libfuzzer_sys::fuzz_target!(init: WEIGHTS.write_corpus(env!("CARGO_MANIFEST_DIR")), |input: &[u8]| WEIGHTS.run(input));

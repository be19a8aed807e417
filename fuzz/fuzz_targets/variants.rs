#![no_main]

use hensoku::fuzzing::VARIANTS;

libfuzzer_sys::fuzz_target!(init: VARIANTS.write_corpus(env!("CARGO_MANIFEST_DIR")), |input: &[u8]| VARIANTS.run(input));

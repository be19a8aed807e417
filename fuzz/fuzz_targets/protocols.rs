#![no_main]

use hensoku::fuzzing::PROTOCOLS;

libfuzzer_sys::fuzz_target!(init: PROTOCOLS.write_corpus(env!("CARGO_MANIFEST_DIR")), |input: &[u8]| PROTOCOLS.run(input));

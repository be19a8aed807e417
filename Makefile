# The build as OpenBench asks for it: make EXE=NAME [EVALFILE=FILE]. Everyone else can use cargo.

EXE ?= hensoku
# The game whose built-in network EVALFILE replaces.
GAME ?= chess
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

# Another network is built in from a copy of the sources, so that the checkout keeps its own.
SOURCES := $(if $(EVALFILE),target/evalfile,.)

.PHONY: program
program:
ifdef EVALFILE
	mkdir -p $(SOURCES)
	cp -Rp Cargo.toml Cargo.lock README.md build.rs benches bindings crates positions src web $(SOURCES)
	cp "$(EVALFILE)" $(SOURCES)/crates/engine/nets/$(GAME).net
endif
	cargo build --release --locked --package hensoku --manifest-path $(SOURCES)/Cargo.toml --target-dir $(SOURCES)/target
	cp $(SOURCES)/target/release/hensoku$(SUFFIX) "$(EXE:.exe=)$(SUFFIX)"

# Sourced from the repository root: builds what the checks run, and enters their Python environment.
: "${SUBSUMM_DATA:?set it to the folder of corpora; docs/quality.md describes it}"
checks/install
. target/venv/bin/activate
cargo build --release --locked --workspace --bins --examples

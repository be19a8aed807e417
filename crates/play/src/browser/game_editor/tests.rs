use super::*;
use crate::browser::{DataFolder, Storage, VARIANTS};
use std::path::Path;
use tempfile::TempDir;

const PARENT: &str = "name = 'parent'\ninherits = 'chess'\npieces.A = { name = 'wazir', moves = 'W' }\n";
const CHILD: &str = "name = 'child'\ninherits = 'parent'\npieces.P.promotes_to = 'A'\n";

fn data_folder() -> (TempDir, DataFolder) {
    let folder = tempfile::tempdir().unwrap();
    let storage = DataFolder::open(&folder.path().join("data")).unwrap();
    (folder, storage)
}

fn catalogue_in(storage: &DataFolder) -> Catalogue {
    let mut catalogue = Catalogue::default();
    for file in storage.names(VARIANTS).unwrap().iter().filter(|file| file.ends_with(".toml")) {
        catalogue.add(&storage.path(file), storage.read(file).unwrap().as_bytes()).unwrap();
    }
    catalogue
}

fn save(storage: &DataFolder, text: &str, replaces: Option<&str>) -> Result<Saving, String> {
    save_variant(&catalogue_in(storage), storage, text, replaces).map_err(|error| error.to_string())
}

#[test]
fn a_copy_of_any_game_has_its_rules_and_none_of_its_names() {
    let (_folder, storage) = data_folder();
    let mut catalogue = Catalogue::default();
    let own = "# Mine\naliases = [\n  'other',\n]\nnotes = '''\n[x]\nname = 1'''\nTitle = 'T'\ninherits = 'chess'";
    catalogue.add(Path::new("given.toml"), own.as_bytes()).unwrap();
    catalogue.add(Path::new("variants.ini"), b"[short:chess]\ncastling = false").unwrap();

    let names = catalogue.listings().map(|listing| listing.name.as_str());
    for name in names.chain(["circe+grid"]) {
        let mut with_copy = catalogue.clone();
        let text = source_of(&catalogue, &storage, Some(name)).unwrap().text;
        let copy = with_copy.put(&draft_file(&text)).unwrap().clone();
        assert!(copy.name.starts_with("my-") && copy.aliases.is_empty() && copy.xboard.is_none(), "{name}");
        assert_eq!(with_copy.settings_of(&copy.name).unwrap(), catalogue.settings_of(name).unwrap(), "{name}");
    }
}

#[test]
fn the_template_compiles_with_each_of_its_suggestions() {
    let (_folder, storage) = data_folder();
    let catalogue = Catalogue::default();
    let template = source_of(&catalogue, &storage, None).unwrap().text;
    let suggestions: Vec<&str> =
        template.lines().filter(|line| line.starts_with("# ") && line.contains(" = ")).collect();
    assert!(!suggestions.is_empty());
    for line in suggestions {
        Draft::compile(&catalogue, &template.replace(line, &line[2..])).unwrap();
    }
}

#[test]
fn a_fault_has_its_line_and_a_parent_is_never_a_file() {
    let (folder, _) = data_folder();
    let secret = folder.path().join("secret.toml");
    std::fs::write(&secret, "inherits = 'chess'").unwrap();
    for (text, line, words) in [
        ("inherits = 'chess'\n\n[pieces.Q]\nmoves = 'Y'".into(), 4, "pieces.Q.moves"),
        ("inherits = 'chess'\ntitle = ".into(), 2, "not valid TOML"),
        (format!("\ninherits = '{}'", secret.display()), 2, "unknown game"),
    ] {
        let Trial::Faulty { fault } = try_draft(&Catalogue::default(), &text, &[]).unwrap() else { panic!("{text}") };
        assert_eq!(fault.line, Some(line), "{text}");
        assert!(fault.message.contains(words), "{}", fault.message);
    }
}

#[test]
fn tried_steps_are_kept_while_the_rules_allow_them() {
    let tried = ["e2e4", "e7e5", "d1e3", "a7a6"].map(String::from);
    for (moves, count) in [("QN", 4), ("Q", 2)] {
        let text = format!("inherits = 'chess'\npieces.Q.moves = '{moves}'");
        let Trial::Sound { steps, .. } = try_draft(&Catalogue::default(), &text, &tried).unwrap() else { panic!() };
        assert_eq!(steps, tried[..count]);
    }
}

#[test]
fn a_name_cannot_leave_the_folder_or_hide_a_game() {
    let (folder, storage) = data_folder();
    for name in ["../../out", "/tmp/out", r"..\out", "c:out", "", "chess", "NUL", "com1"] {
        let error = save(&storage, &format!("name = '{name}'\ninherits = 'atomic'"), None).unwrap_err();
        assert!(error.contains("name"), "{error}");
    }
    assert!(remove_variant(&Catalogue::default(), &storage, "../games").is_err());
    assert!(storage.names(VARIANTS).unwrap().is_empty());
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_file_is_only_replaced_by_one_who_has_seen_it() {
    let (_folder, storage) = data_folder();
    let changed = PARENT.replace("'W'", "'F'");
    assert_eq!(save(&storage, PARENT, None).unwrap().obstacle, None);
    assert_eq!(save(&storage, &changed, None).unwrap().obstacle.as_deref(), Some(PARENT));
    assert_eq!(storage.read("variants/parent.toml").unwrap(), PARENT);
    assert_eq!(save(&storage, &changed, Some(PARENT)).unwrap().obstacle, None);
    assert_eq!(source_of(&catalogue_in(&storage), &storage, Some("parent")).unwrap().saved, Some(changed));
}

#[test]
fn a_parent_is_not_changed_or_removed_at_the_cost_of_its_heir() {
    let (_folder, storage) = data_folder();
    save(&storage, PARENT, None).unwrap();
    save(&storage, CHILD, None).unwrap();
    assert!(save(&storage, "name = 'parent'\ninherits = 'chess'", Some(PARENT)).unwrap_err().contains("child"));

    let remove = |name| remove_variant(&catalogue_in(&storage), &storage, name);
    assert!(matches!(remove("parent"), Err(GameEditorError::HasHeir { .. })));
    remove("child").unwrap();
    remove("parent").unwrap();
    assert!(catalogue_in(&storage).own().is_empty());
}

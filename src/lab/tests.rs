use super::Lab;
use super::discovery::{BatchSearcher, Discovery};
use super::rarity::rarity;
use crate::format::{self, ReadOptions};
use crate::protocol::{BoardRef, Bytes, FindKind, Job, LabPattern, OriginRef, Outcome, PictureJob, Scope, Thumbnail};
use crate::testing::{test, *};

fn outcome(job: Job, file: &str) -> Outcome {
    outcome_for(Scope::Board, job, file)
}

/// Does a job, and checks that its report names the origin that the pattern came from.
fn outcome_for(scope: Scope, job: Job, file: &str) -> Outcome {
    let board = BoardRef { id: "board".into(), revision: 7 };
    let origin = OriginRef { board, generation: "3".into() };
    let mut lab = Lab::new(job, LabPattern { origin: origin.clone(), scope, file: Bytes(file.into()) }).unwrap();
    loop {
        if let Some(report) = lab.work().unwrap() {
            assert_eq!(report.origin, origin);
            return report.outcome;
        }
        assert!((0.0..1.0).contains(&lab.progress()));
    }
}

#[test]
fn a_pattern_and_an_object_in_it_are_identified() {
    let Outcome::Finding(whole) = outcome(Job::Identify, "bo$2bo$3o!") else { panic!("no finding") };
    assert_eq!(whole.name, Some("Glider"));
    let pointed = Job::ObjectAt(["11".into(), "0".into()]);
    let Outcome::Finding(object) = outcome(pointed, "2o8b3o$2o!") else { panic!("no finding") };
    assert_eq!(object.name, Some("Blinker"));
}

#[test]
fn a_census_gives_the_cells_of_each_kind_at_the_generation_on_show() {
    let Outcome::Census { settled, tallies } = outcome(Job::Census("9".into()), "2o$o!") else { panic!("no census") };
    assert_eq!((&*settled, &*tallies[0].title, tallies.len()), ("1", "Block", 1));
    let blocks = format::read(&tallies[0].cells.as_ref().unwrap().0, ReadOptions::EXACT).unwrap().pattern;
    assert_eq!((blocks.cells, blocks.generation), (picture("OO OO"), 9));
}

#[test]
fn a_census_gives_no_cells_that_the_board_may_never_hold() {
    let gives_cells = |scope, file| match outcome_for(scope, Job::Census("0".into()), file) {
        Outcome::Census { tallies, .. } => tallies[0].cells.is_some(),
        other => panic!("{other:?}"),
    };
    assert!(gives_cells(Scope::Selection, "2o$2o!"));
    assert!(!gives_cells(Scope::Selection, "2o$o!"));
    assert!(!gives_cells(Scope::Ghost, "2o$2o!"));
}

#[test]
fn a_picture_has_the_area_asked_for() {
    let area = ["0", "0", "4", "2"].map(String::from);
    let colours = ["#ffffff", "#000000", "#888888"].map(String::from);
    let job = PictureJob { area, is_selection: false, cell: Some(10), colours, animation: None, ageing: None };
    let Outcome::Picture { bytes, summary } = outcome(Job::Picture(Box::new(job)), "3o!") else { panic!("no picture") };
    assert!(bytes.0.starts_with(b"\x89PNG"));
    assert_eq!(summary, "50 × 30 pixels");
}

#[test]
fn an_object_is_located_in_the_ash_and_at_its_birth() {
    // A row of ten becomes a pentadecathlon at generation 2, and the R-pentomino beside it runs far longer.
    let Outcome::Located(location) = outcome(Job::Locate("xp15_4r4z4r4".into()), "10o500$b2o$2o$bo!") else {
        panic!("not found")
    };
    let [in_ash, new_born] =
        [location.in_ash, location.new_born].map(|file| format::read(&file.0, ReadOptions::EXACT).unwrap().pattern);
    assert_eq!((&*location.formed, new_born.generation, in_ash.generation), ("2", 2, 1103));
    assert_eq!(plain_advance(&new_born, 1101).cells, in_ash.cells);
    assert_eq!(outcome(Job::Locate("xs4_33".into()), "3o!"), Outcome::Unknown);
}

#[test]
fn rarity_is_told_in_soups() {
    assert_eq!(rarity("xs4_33"), "About 7 in each soup");
    assert_eq!(rarity("xs4_252"), "About 1 in 5 soups");
    assert_eq!(rarity("xq4_6frc"), "About 1 in 360 soups");
    assert_eq!(rarity("xp15_4r4z4r4"), "Under 1 in 2,500 soups");
}

#[test]
fn a_discovery_lists_its_finds_rarest_first_and_opens_their_soups() {
    let mut discovery = Discovery::new("LifeHistory", "c1", [7; 12]).unwrap();
    let mut searcher = BatchSearcher::new(&discovery.recipe()).unwrap();
    while discovery.report().soups() < 12 {
        let batch = discovery.claim(searcher.batch_size()).unwrap();
        discovery.hand_in(&searcher.search(&batch).unwrap()).unwrap();
    }
    let found = discovery.discoveries();
    let counts: Vec<u64> = found.finds.iter().map(|find| find.count.as_ref().unwrap().parse().unwrap()).collect();
    assert!(counts.is_sorted() && counts.len() > 3 && found.long_lived.len() == 10);

    let block = found.finds.iter().find(|find| find.title == "Block").unwrap();
    assert_eq!(
        (block.kind, &*block.description, block.is_lively),
        (FindKind::StillLife, "Still life of 4 cells", false)
    );
    assert_eq!(discovery.thumbnail(&block.key, &block.soup).unwrap(), Thumbnail::of(&picture("OO OO")));
    let soup = String::from_utf8(discovery.soup_file(&block.key, &block.soup).unwrap()).unwrap();
    assert!(matches!(outcome(Job::Locate(block.key.clone()), &soup), Outcome::Located(_)));
}

//! The answers to questions.

use super::records;
use super::state::App;
use crate::app::{causes, exports, files, record, world};
use crate::base::error::Result;
use crate::protocol::{Question, Reply, Subject};

impl App {
    pub(super) fn answer(&mut self, question: Question) -> Result<Reply> {
        let Self { timeline, editor, viewport, overlays, shelf, director, .. } = self;
        Ok(match question {
            Question::Copy => Reply::Copied(exports::clipboard_text(timeline, editor)?),
            Question::CheckRule(notation) => {
                Reply::Rule(world::rule_status(&world::typed(timeline.rule(), &notation, shelf)?))
            }
            Question::RuleNames => Reply::Names(world::named_rules()?),
            Question::Write(format) => Reply::File(exports::board_file(timeline, editor, format.parse()?)?),
            Question::WholeFile => Reply::File(exports::whole_file(timeline, director.playback().is_timed())?),
            Question::Formats => Reply::Formats(files::formats()),
            Question::About => Reply::About(files::about(timeline.notes())),
            Question::Script => Reply::Script(self.script_sheet()),
            Question::Search(words) => Reply::Entries(files::search(&words)),
            Question::Graph => Reply::Graph(exports::population_graph(timeline)),
            Question::Examples => Reply::Examples(causes::examples(timeline.rule())),
            Question::AnalysisInput(subject) => {
                let input = exports::analysis_input(timeline, editor, viewport, &subject)?;
                // The object pointed at must stay where it is until it has been named.
                if matches!(subject, Subject::At(_)) {
                    timeline.halt();
                }
                Reply::AnalysisInput(input)
            }
            Question::PictureInput => {
                Reply::PictureInput(exports::picture_input(timeline, editor, &viewport.at_rest(), overlays)?)
            }
            Question::Record(purpose) => Reply::Record(self.board_record(purpose)?),
            Question::LeftBoards => Reply::Records(self.left_records()),
            Question::Thumbnail(stored) => Reply::Thumbnail(records::thumbnail(&record::read(&stored.0)?)),
        })
    }
}

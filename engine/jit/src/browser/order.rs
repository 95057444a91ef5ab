//! Orders a function's blocks for structured control flow, as LLVM's stackifier does: each loop's are together, and every
//! other jump goes forward.

use std::ops::RangeInclusive;

use cranelift_codegen::dominator_tree::DominatorTree;
use cranelift_codegen::entity::SecondaryMap;
use cranelift_codegen::flowgraph::ControlFlowGraph;
use cranelift_codegen::ir::{Block, Function};
use cranelift_codegen::loop_analysis::LoopAnalysis;

pub(super) struct Order {
    /// Those that can be reached.
    pub blocks: Vec<Block>,
    /// Each block's index in that list.
    pub place: SecondaryMap<Block, usize>,
    /// By index: the indices of the headers of the loops that a block is in, the outermost first.
    pub headers: Vec<Vec<usize>>,
    /// By a header's index: that of its loop's last block.
    pub ends: Vec<usize>,
}

impl Order {
    pub fn of(function: &Function) -> Self {
        let graph = ControlFlowGraph::with_function(function);
        let (dominators, mut loops) = (DominatorTree::with_function(function, &graph), LoopAnalysis::new());
        loops.compute(function, &graph, &dominators);
        let headers_of = |block: Block, place: &SecondaryMap<Block, usize>| {
            let around =
                std::iter::successors(loops.innermost_loop(block), |&inner| loops.loop_parent(inner));
            let mut headers: Vec<_> = around.map(|it| place[loops.loop_header(it)]).collect();
            headers.reverse();
            headers
        };

        let (mut blocks, mut place): (Vec<_>, _) =
            (dominators.cfg_rpo().copied().collect(), SecondaryMap::new());
        blocks.iter().enumerate().for_each(|(index, &block)| place[block] = index);
        // Reverse postorder, with each loop sorted as one block.
        blocks.sort_by_cached_key(|&block| [headers_of(block, &place), vec![place[block]]].concat());
        blocks.iter().enumerate().for_each(|(index, &block)| place[block] = index);

        let headers: Vec<_> = blocks.iter().map(|&block| headers_of(block, &place)).collect();
        let mut ends = vec![0; blocks.len()];
        for (index, headers) in headers.iter().enumerate() {
            headers.iter().for_each(|&header| ends[header] = index);
        }
        Self { blocks, place, headers, ends }
    }

    pub fn is_header(&self, index: usize) -> bool {
        self.headers[index].last() == Some(&index)
    }

    /// The indices in each loop that a block is in, the outermost first.
    pub fn loops_around(&self, index: usize) -> impl Iterator<Item = RangeInclusive<usize>> {
        self.headers[index].iter().map(|&header| header..=self.ends[header])
    }
}

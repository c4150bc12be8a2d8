//! Judging the user's solution, and finding the smallest input that it fails on.

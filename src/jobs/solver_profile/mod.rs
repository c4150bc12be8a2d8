//! Where the user's solver spends its time.

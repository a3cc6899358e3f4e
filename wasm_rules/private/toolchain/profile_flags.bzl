"""How LLVM weighs a profile, in each compile and in the link."""

# Code is cold, and made small, if all such code is a thousandth of the counts. LLVM's own millionth leaves set-up code large.
COLD_CUTOFF = "-profile-summary-cutoff-cold=999000"

watch-warning = Warning: { $warning }
watch-no-reach-imported = no reach: an import shows 0 reads, { $age } after publication

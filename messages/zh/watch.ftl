watch-warning = 提醒：{ $warning }
watch-no-reach-imported = 没有流量：导入的数据显示，发布 { $age }后阅读量仍为 0

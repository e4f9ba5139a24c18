import-no-source = --source 不能为空，请写明这份数据是从哪里导出的

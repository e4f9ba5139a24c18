sheet-overwrites-list = --output 与清单是同一个文件，会把清单覆盖掉，请换一个文件名

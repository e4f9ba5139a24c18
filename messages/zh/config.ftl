config-line = { $path } 第 { $line } 行
config-line-of = { $path } 第 { $line } 行（{ $name }）
config-full-width-marks = 这一行有中文引号或全角符号，请改用英文半角符号重新输入
config-name-empty-or-twice = 名称为空或与前面的重复，请为每一项取不同的名称
config-not-a-language = 语言只能填 "zh" 或 "en"
config-not-a-zone = “{ $name }”不是时区，请写成 Asia/Shanghai 这样的名称
config-not-a-time-of-day = 这不是有效的时刻，请写成 "09:07" 这样的形式
config-no-such-account = 没有名为“{ $name }”的账号。请在配置文件里添加 [[account]]，写上这个名称和所在平台

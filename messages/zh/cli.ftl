error-label = 错误：

#pragma once

#include "core/formats/work_file.h"

#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace throng {

/// A new SQLite file that replaces the old one whole on `commit`, or else not at all. All throw WriteError.
class Database {
public:
    using Value = std::variant<std::int64_t, double, std::string_view>;
    using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

    explicit Database(const std::filesystem::path& path);

    void execute(const char* statements);
    Statement prepare(const char* statement);
    void run(const Statement& statement, std::initializer_list<Value> values);
    void commit();

private:
    void check(int status) const;

    WorkFile _file;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> _connection;
};

} // namespace throng
